"""A second implementation of docs/reference/updates.md and docs/reference/group-protocol.md.

Like `sealing`, it is written from the pages alone. Change it to follow them, never to follow the Rust.
"""
