from app.encounter.actions.steps.taking import advance_steps

__all__ = ["advance_steps"]
