"""HTTP sessions that trust the system's certificates and explain proxy failures."""

import ssl
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter
from requests.utils import select_proxy

_PROXY_CURE = (
    "Set HTTPS_PROXY to a working http:// proxy, or unset it and ALL_PROXY. "
    "If the server starts by itself, then run `skimlight setup`"
)


class ProxyFault(requests.ConnectionError):
    """A proxy failed. The message omits its address, which may hold a password."""

    def __init__(self, reason: str, *, lasting: bool) -> None:
        super().__init__(f"{reason}. {_PROXY_CURE}")
        self.lasting = lasting


class _Adapter(HTTPAdapter):
    """Use the system's trust store, where networks that inspect TLS put their certificate."""

    def __init__(self) -> None:
        super().__init__()
        self._context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": self._context}

    def send(self, request: requests.PreparedRequest, *arguments: Any, **options: Any) -> requests.Response:
        try:
            return super().send(request, *arguments, **options)
        except (ValueError, requests.ConnectionError) as error:
            proxy = select_proxy(request.url or "", options.get("proxies"))
            if proxy and (fault := _fault_of(proxy, error)):
                raise fault from None
            raise


def _fault_of(proxy: str, error: Exception) -> ProxyFault | None:
    is_socks = proxy.lower().startswith("socks")
    if isinstance(error, ValueError):
        kind = "a SOCKS proxy" if is_socks else "a proxy with a malformed address"
        return ProxyFault(f"{kind} is set, which Skimlight cannot use", lasting=True)
    if isinstance(error, requests.exceptions.SSLError):
        return None
    if is_socks or isinstance(error, requests.exceptions.ProxyError):
        return ProxyFault(f"the {'SOCKS ' * is_socks}proxy cannot be reached, or refuses", lasting=False)
    return None


def new_session() -> requests.Session:
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Adapter())
    return session
