"""Writes that are sent again under one Idempotency-Key."""

from concurrent.futures import ThreadPoolExecutor

from tests.serving import code


def test_repeats_get_the_first_answer_even_while_it_is_on_its_way(web, fight):
    def invite(key):
        headers = {"Idempotency-Key": f"{fight} {key}"}
        return web.gm.post("/api/tokens", json={"encounter": fight}, headers=headers).json()

    with ThreadPoolExecutor(4) as pool:
        first, *repeats = pool.map(invite, "aaaa")
    assert repeats == [first] * 3
    assert invite("b")["id"] != first["id"]
    assert len(web.gm.get("/api/tokens", params={"encounter": fight}).json()) == 2

    path, key = f"/api/tokens/{first['id']}", {"Idempotency-Key": fight}
    assert [web.gm.delete(path, headers=key).status_code for _ in range(2)] == [204, 204]
    assert code(web.gm.delete(path)) == (404, "unknown_token")


def test_a_refusal_is_not_remembered_and_an_answer_goes_to_no_other_token(web, name):
    request = {"json": {"encounter": name}, "headers": {"Idempotency-Key": name}}
    assert code(web.gm.post("/api/tokens", **request)) == (404, "unknown_encounter")
    web.gm.play(name, {"type": "open"})
    table = web.gm.post("/api/tokens", **request).json()["token"]
    request["headers"]["Authorization"] = f"Bearer {table}"
    assert code(web.gm.post("/api/tokens", **request)) == (403, "forbidden")
