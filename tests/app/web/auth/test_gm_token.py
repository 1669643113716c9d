import os
from concurrent.futures import ThreadPoolExecutor

from affray.web.auth.tokens import kept_gm_token


def test_those_who_start_together_agree_on_one_token_with_no_hard_links(home, monkeypatch):
    monkeypatch.delattr(os, "link")
    with ThreadPoolExecutor(8) as pool:
        [token] = set(pool.map(lambda _: kept_gm_token(), range(8)))
    assert (len(token), (home / "gm-token").stat().st_mode & 0o777) == (48, 0o600)
    assert token != kept_gm_token(renew=True) == kept_gm_token()
