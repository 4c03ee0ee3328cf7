//! Labelled values in two columns: how a listing or a mandate reads, beside the list and in a dialog.

use ratatui::text::Line;

use crate::market::rules::{Delivery, Listing, ListingKind};
use crate::text;
use crate::tui::canvas::{cells, span, wrapped};
use crate::tui::theme::Theme;

#[derive(Debug, Clone, Default)]
pub struct Properties(Vec<(String, String)>);

impl Properties {
    /// An empty value makes no row.
    pub fn with(mut self, label: String, value: String) -> Self {
        if !value.is_empty() {
            self.0.push((label, value));
        }
        self
    }

    pub fn price_label(kind: ListingKind) -> String {
        tr!(if kind == ListingKind::Offer { key!("bazaar.price") } else { key!("bazaar.reward") })
    }

    /// A listing's line in the directory does not give its quantity.
    pub fn of_listing(listing: &Listing, is_full: bool) -> Self {
        let quantity = listing.quantity.map_or_else(|| tr!("bazaar.unlimited"), |count| count.to_string());
        Self::default()
            .with(Self::price_label(listing.kind), listing.price_shown())
            .with(tr!("bazaar.must_have"), listing.conditions.join("\n"))
            .with(tr!("bazaar.delivery"), Delivery::labels(&listing.delivery))
            .with(tr!("bazaar.region"), listing.region.clone().unwrap_or_default())
            .with(tr!("bazaar.quantity"), if is_full { quantity } else { String::new() })
    }

    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let column = self.0.iter().map(|(label, _)| text::width(label) + 2).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (label, value) in &self.0 {
            let rows = wrapped(value, width.saturating_sub(cells(column)).max(1), theme.text);
            lines.extend(rows.into_iter().enumerate().map(|(index, mut row)| {
                row.spans.insert(0, span(text::pad(if index == 0 { label } else { "" }, column), theme.muted));
                row
            }));
        }
        lines
    }
}
