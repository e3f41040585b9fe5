"""The DM's desk: private pages under `serve` that write through the same writer as `log`."""
