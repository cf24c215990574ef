"""The Web API. Each module lists its methods in `METHODS`, and `server` answers them."""
