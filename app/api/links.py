"""Links that are handed to people. A key rides in the fragment, which browsers never send or log."""

from ipaddress import ip_address
from urllib.parse import quote

import ifaddr
from starlette.requests import HTTPConnection

from app.api.access import hall_of
from app.storage.tables import TableRow


def own_base(connection: HTTPConnection) -> str:
    public = hall_of(connection).settings.public_url
    return str(public or connection.base_url).rstrip("/")


def lan_addresses() -> list[str]:
    """The likeliest first: home routers give out 192.168, and containers and VPNs the other ranges."""
    found = (ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def players_base(connection: HTTPConnection) -> str | None:
    """An address that other machines can reach, if the server has one."""
    settings, name = hall_of(connection).settings, connection.url.hostname or ""
    if settings.public_url or not (name in ("localhost", "::1", "0.0.0.0") or name.startswith("127.")):
        return own_base(connection)
    addresses = lan_addresses() if settings.lan and settings.announce_lan else []
    return f"http://{addresses[0]}:{settings.port}" if addresses else None


def key_link(base: str, key: str) -> str:
    return f"{base}/enter#{quote(key, safe='')}"


def invitation(base: str, table: TableRow) -> str:
    return f"{base}/join#{table.invite}"
