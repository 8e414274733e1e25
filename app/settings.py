from ipaddress import ip_network
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Each can be set by a `FIVEFOOT_` variable, which an option on the command line overrides."""

    model_config = SettingsConfigDict(env_prefix="FIVEFOOT_", env_ignore_empty=True)

    port: int = Field(8000, ge=1, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("fivefoot", appauthor=False))
    lan: bool = False
    no_browser: bool = False
    public_url: HttpUrl | None = None
    announce_lan: bool = True
    """Off in a container, whose own addresses no player can reach."""
    host_key: str | None = Field(None, repr=False)
    proxy: str = ""
    """The addresses or networks, with commas between, whose `X-Forwarded-For` is believed, besides this machine's."""

    @field_validator("proxy")
    @classmethod
    def _networks(cls, given: str) -> str:
        return ",".join(str(ip_network(each, strict=False)) for each in given.replace(",", " ").split())
