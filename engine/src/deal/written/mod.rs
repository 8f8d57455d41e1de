//! Deals that were played elsewhere, as people and programs tell them: a play, a position or a text.

mod account;
mod play;
mod position;
mod position_values;
mod source;
mod text_heading;
mod text_reader;
mod text_writer;

pub use account::Account;
pub use play::Play;
pub use position::WrittenPosition;
pub use source::Source;
pub use text_reader::MAX_TEXT_BYTES;
