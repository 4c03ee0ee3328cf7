//! The `market` commands and their flags. Prices stay as typed until their currency is known.

use crate::api::Grant;
use crate::market::rules::{Delivery, ListingKind, Payment, Term};
use crate::ops::Right;

#[derive(clap::Subcommand)]
pub enum MarketAction {
    Post(Post),
    Listings,
    Unlist {
        id: String,
    },
    Search {
        words: Vec<String>,
        #[arg(long, ignore_case = true)]
        kind: Option<ListingKind>,
    },
    Mandate(NewMandate),
    Mandates,
    Revoke {
        id: String,
    },
    Report,
    PaymentCode {
        #[command(subcommand)]
        action: PaymentCodeAction,
    },
    Requests {
        #[command(subcommand)]
        action: Option<RequestAction>,
    },
    Deals,
    Show(Which),
    Offer(Offer),
    Accept(Which),
    Decline(Which),
    Order(Which),
    Confirm(Which),
    Reject(Which),
    Cancel(Which),
    Paid(Which),
    Received(Which),
    Delivered(Which),
    Complete(Which),
}

#[derive(clap::Args)]
pub struct Post {
    #[arg(ignore_case = true)]
    pub kind: ListingKind,
    #[arg(long, value_name = "T")]
    pub title: String,
    #[arg(long, value_name = "D")]
    pub description: String,
    #[arg(long, value_name = "P")]
    pub price: String,
    #[arg(long, value_name = "CODE")]
    pub currency: Option<String>,
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true, required = true)]
    pub delivery: Vec<Delivery>,
    #[arg(long, value_name = "R")]
    pub region: Option<String>,
    #[arg(long, value_name = "N")]
    pub quantity: Option<String>,
    #[arg(long = "condition", value_name = "T")]
    pub conditions: Vec<String>,
}

#[derive(clap::Args)]
pub struct NewMandate {
    #[arg(value_name = "LISTING", required = true)]
    pub listings: Vec<String>,
    #[arg(long, value_name = "P")]
    pub limit_price: String,
    #[arg(long, value_name = "P")]
    pub open_price: Option<String>,
    #[arg(long, value_name = "N")]
    pub limit_days: Option<u32>,
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    pub delivery: Vec<Delivery>,
    #[arg(long, value_name = "WHEN", ignore_case = true)]
    pub payment: Option<Payment>,
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    pub priority: Vec<Term>,
    #[arg(long, value_name = "TIME")]
    pub until: Option<String>,
    #[arg(long = "condition", value_name = "T")]
    pub conditions: Vec<String>,
}

#[derive(clap::Subcommand)]
pub enum PaymentCodeAction {
    Set {
        #[arg(value_name = "TEXT|IMAGE")]
        code: String,
    },
}

#[derive(clap::Subcommand)]
pub enum RequestAction {
    Approve { id: i64 },
    Dismiss { id: i64 },
}

#[derive(clap::Args)]
pub struct Which {
    pub deal: String,
}

#[derive(clap::Args)]
pub struct Offer {
    #[arg(value_name = "LISTING|DEAL")]
    pub on: String,
    #[arg(long, value_name = "P")]
    pub price: String,
    #[arg(long, value_name = "N")]
    pub days: Option<u32>,
    #[arg(long, value_name = "D", ignore_case = true)]
    pub delivery: Option<Delivery>,
    #[arg(long, value_name = "WHEN", ignore_case = true)]
    pub payment: Option<Payment>,
    #[arg(long = "condition", value_name = "T")]
    pub conditions: Vec<String>,
}

impl MarketAction {
    pub fn right(&self) -> Right {
        match self {
            Self::Listings | Self::Deals | Self::Show(_) => Right::Read,
            Self::Mandates | Self::Report => Right::ReadAll,
            Self::Search { .. } | Self::Revoke { .. } => Right::WriteAll,
            Self::PaymentCode { .. } | Self::Requests { .. } => Right::Admin,
            Self::Post(_) | Self::Unlist { .. } | Self::Mandate(_) | Self::Offer(_) => Right::Ask(Grant::Market),
            Self::Accept(_) | Self::Decline(_) | Self::Order(_) | Self::Confirm(_) => Right::Ask(Grant::Market),
            Self::Reject(_) | Self::Cancel(_) | Self::Paid(_) | Self::Received(_) => Right::Ask(Grant::Market),
            Self::Delivered(_) | Self::Complete(_) => Right::Ask(Grant::Market),
        }
    }
}
