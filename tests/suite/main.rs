//! One test program, so that the graphics stack is linked once.

mod air;
#[cfg(feature = "app")]
mod app;
mod balls;
mod cli;
mod extremes;
mod files;
mod net;
#[cfg(feature = "gpu")]
mod render;
mod rigid;
mod runs;
mod scenes;
mod soft;
mod support;
