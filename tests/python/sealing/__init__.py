"""A second implementation of docs/reference/envelopes.md.

It is written from that page alone, so that a test fails when the page and the product part ways. Change it to follow
the page, never to follow the Rust.
"""
