//! Whether days or months come first, where a file leaves doubt and its channel can tell.

use super::archive_content::{Content, Version};
use super::rules::SourceId;
use super::store::imports::Import;
use crate::error::Result;
use crate::formats::archive::{Options, Order};
use crate::profile::database::Db;

/// What a channel knows of the order of dates.
pub struct Orders {
    /// Those in which its files were read.
    used: Vec<Order>,
    /// Those that the user gave, the latest last.
    given: Vec<Order>,
    /// The one in which this very content was read.
    own: Option<Order>,
}

impl Orders {
    pub fn new(imports: &[Import], own: Option<Order>) -> Self {
        let mut used = Vec::new();
        for order in imports.iter().filter_map(|import| import.order).chain(own) {
            if !used.contains(&order) {
                used.push(order);
            }
        }
        let given = imports.iter().filter_map(|import| import.order.and(import.options.date_order)).collect();
        Self { used, given, own }
    }

    /// The best reading of the file, and those that it rules out among the orders that the channel has used.
    pub fn settle(
        &self,
        db: &Db,
        source: SourceId,
        content: &Content,
        options: &Options,
        mut best: Version,
    ) -> Result<(Version, Vec<Version>)> {
        let mut ruled_out = Vec::new();
        let Some(first) = best.reading.order else { return Ok((best, ruled_out)) };
        let rival = best.reading.other_order;
        let favourite = self.own.or(rival.and(self.given.last().copied()));
        let support = |version: &Version| -> Result<(usize, bool)> {
            let order = version.reading.order;
            // In an order that was never used, a line that is sent every day would match that of another day.
            let is_used = order.is_some_and(|order| self.used.contains(&order));
            let stored = if is_used { content.file(version).stored_as(db, source)? } else { Vec::new() };
            Ok((stored.iter().flatten().count(), order == favourite))
        };
        for &order in self.used.iter().filter(|order| **order != first) {
            let Ok(mut other) = content.read(options, Some(order)) else { continue };
            let is_vouched_for = self.given.contains(&order) || self.own == Some(order);
            let fits = rival == Some(order) || is_vouched_for && other.lines.len() >= best.lines.len();
            if options.date_order.is_some() || !fits {
                ruled_out.push(other);
            } else if support(&other)? > support(&best)? {
                let note = tr!("archive.order_as_before", order = <&str>::from(order), other = <&str>::from(first));
                other.reading.notes.push(note);
                other.reading.other_order = Some(first);
                best = other;
            }
        }
        Ok((best, ruled_out))
    }
}
