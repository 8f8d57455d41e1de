//! The HTTP server and the `schnapps` command.
