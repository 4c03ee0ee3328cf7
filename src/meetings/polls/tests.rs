//! Members who get a poll's steps in different orders.
