from typing import Any

# Gives the map or an error's message, and then the warnings.
def read_map(name: bytes, /, *options: Any) -> tuple[Any, list[str]]: ...
