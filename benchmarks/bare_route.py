"""The peer in benchmarks.doors: a Litestar route that appends its body to a Redis stream."""

import gc
import os
from typing import Any

import uvicorn
from litestar import Litestar, Request, post
from redis.asyncio import Redis

from affray.web.addresses import listen, own_url

client = Redis.from_url(os.environ["BARE_REDIS"])


@post("/api/encounters/{name:str}/commands", status_code=200)
async def append(request: Request[Any, Any, Any]) -> dict[str, bool]:
    await client.xadd(request.path_params["name"], {"command": await request.body()})
    return {"ok": True}


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(f"{own_url(*listener.getsockname())}/", flush=True)
    app = Litestar([append], openapi_config=None, logging_config=None)
    config = uvicorn.Config(app, lifespan="off", ws="none", log_config=None, access_log=False)
    config.load()
    gc.freeze()
    uvicorn.Server(config).run([listener])
