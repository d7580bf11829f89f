//! One test program, so that the graphics stack is linked once.

mod actions;
mod aim;
mod air;
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "app")]
mod app_answers;
#[cfg(feature = "app")]
mod app_files;
#[cfg(feature = "app")]
mod app_laboratory;
#[cfg(feature = "app")]
mod app_studies;
#[cfg(feature = "app")]
mod app_things;
mod arcade;
mod balls;
mod bodies;
mod cli;
mod crowds;
mod exports;
mod extremes;
mod files;
mod fit;
mod fit_contacts;
mod fit_coverage;
mod gltf;
mod ground;
mod import;
mod import_programs;
mod laboratory;
mod lists;
mod mangled;
mod meshes;
mod net;
mod ovals;
mod play;
mod released;
#[cfg(feature = "gpu")]
mod render;
mod rigid;
mod rules;
mod runs;
mod saved;
mod scenes;
mod skin;
mod soft;
mod solids;
mod standard;
mod studies_of_bodies;
mod support;
mod sweep;
#[cfg(feature = "app")]
mod user;
mod venues;
mod worlds;
