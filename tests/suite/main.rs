//! The integration tests, in one program so that the generic code is compiled once.

mod book;
mod chess;
mod command_line;
mod engines;
mod examples;
mod files;
mod fitness;
mod games;
mod lab;
mod limits;
mod matches;
mod outside;
mod parsers;
mod play;
mod player;
mod proofs;
mod public_data;
mod release_1;
mod search;
mod statistics;
mod steps;
mod strategies;
mod support;
mod tree;
mod uci;
mod writing;
