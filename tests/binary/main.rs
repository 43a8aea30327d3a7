//! The binary, driven as a GUI or a script would drive it.

mod arena;
mod book;
mod play;
mod protocols;
mod records;
mod support;
