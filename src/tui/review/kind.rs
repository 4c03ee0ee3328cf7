//! The kinds of question that wait for review.

/// The more pressing come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumIter)]
pub enum Kind {
    Key,
    Deal,
    Enquiry,
    Approval,
    Meeting,
    Poll,
    Request,
    Group,
    Duplicate,
    Name,
}

impl Kind {
    pub fn label(self) -> String {
        tr!(match self {
            Self::Key => key!("queue.keys"),
            Self::Deal => key!("queue.deals"),
            Self::Enquiry => key!("queue.enquiries"),
            Self::Approval => key!("queue.approvals"),
            Self::Meeting => key!("queue.meetings"),
            Self::Poll => key!("queue.polls"),
            Self::Request => key!("queue.requests"),
            Self::Group => key!("queue.groups"),
            Self::Duplicate => key!("queue.duplicates"),
            Self::Name => key!("queue.names"),
        })
    }

    /// These come by the dozen. Once one has been put off, none comes up unasked until the next start.
    pub(super) fn is_asked_once_per_start(self) -> bool {
        matches!(self, Self::Enquiry | Self::Duplicate | Self::Name)
    }

    /// Whether every answer stays on this machine and can be taken back.
    pub(super) fn is_undoable(self) -> bool {
        matches!(self, Self::Duplicate | Self::Name)
    }
}
