import re
import secrets
from unittest.mock import patch

from app.storage.directory import new_id


def test_many_ids_differ_and_take_few_system_calls():
    with patch.object(secrets, "token_bytes", wraps=secrets.token_bytes) as draws:
        ids = {new_id() for _ in range(2_000)}
    assert len(ids) == 2_000 and all(re.fullmatch("[0-9a-f]{12}", each) for each in ids)
    assert 0 < draws.call_count < 20
