//! What a caller sees: strategies, requests, reports and the registry.

pub(super) mod contender;
pub(super) mod control;
pub(super) mod depth;
pub(super) mod idle;
mod limited;
mod one_ply;
pub(super) mod promise;
pub(super) mod recipe;
mod refusal;
pub(super) mod registry;
pub(super) mod relay;
pub(super) mod report;
pub(super) mod request;
pub(super) mod root_move;
pub(super) mod search_tree;
pub(super) mod skill;
pub(super) mod strategy;
mod views;
pub(super) mod weighing;
