//! Parts of the day: the hour that each stands for, and the hours that it can hold.

use Period::*;

use super::Refusal;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Period {
    SmallHours,
    Early,
    FirstThing,
    Morning,
    Brunch,
    LateMorning,
    Noon,
    EarlyAfternoon,
    Afternoon,
    Tea,
    LateAfternoon,
    AfterSchool,
    EndOfDay,
    AfterWork,
    Dusk,
    Evening,
    Dinner,
    AfterDinner,
    LateEvening,
    Midnight,
}

impl Period {
    pub fn usual_hour(self) -> Result<u32, Refusal> {
        Ok(match self {
            SmallHours => return Err(Refusal::Vague),
            Early => 8,
            FirstThing => 9,
            Morning | Brunch => 10,
            LateMorning => 11,
            Noon => 12,
            EarlyAfternoon => 13,
            Afternoon => 14,
            Tea => 15,
            LateAfternoon | AfterSchool => 16,
            EndOfDay => 17,
            AfterWork | Dusk => 18,
            Evening | Dinner => 19,
            AfterDinner => 20,
            LateEvening => 21,
            Midnight => 24,
        })
    }

    /// The hour as it falls in this part of the day. The small hours of a night pass 24.
    pub fn place(self, hour: u32) -> Option<u32> {
        let (first, last) = match self {
            SmallHours if hour == 12 => return Some(0),
            SmallHours => (0, 7),
            Early | FirstThing | Morning | LateMorning => (0, 11),
            Brunch => (8, 15),
            Noon => (10, 15),
            EarlyAfternoon | Afternoon | LateAfternoon | AfterSchool | EndOfDay | AfterWork => (12, 23),
            Tea => (13, 18),
            Dusk => (16, 20),
            Dinner => (15, 23),
            Evening | AfterDinner | LateEvening => (17, 27),
            Midnight if hour >= 17 => (17, 24),
            Midnight => (21, 29),
        };
        let other_half = (1..=12).contains(&hour).then_some(hour + 12);
        [Some(hour), other_half, Some(hour + 24)].into_iter().flatten().find(|hour| (first..=last).contains(hour))
    }

    /// Two names agree when one narrows the other: `tonight at midnight`, `今晚凌晨一点`.
    pub fn and(self, other: Self) -> Result<Self, Refusal> {
        match (self, other) {
            _ if self == other || self.narrows(other) => Ok(self),
            _ if other.narrows(self) => Ok(other),
            (Evening, SmallHours) => Ok(Midnight),
            _ => Err(Refusal::Contradictory),
        }
    }

    /// Whether it can be named as "before" or "after" something: a meal, or work.
    pub fn is_beside_event(self) -> bool {
        matches!(
            self,
            Early | FirstThing | LateMorning | EarlyAfternoon | AfterSchool | EndOfDay | AfterWork | AfterDinner
        )
    }

    fn narrows(self, wider: Self) -> bool {
        match wider {
            Early => self == FirstThing,
            Morning => matches!(self, Early | FirstThing | Brunch | LateMorning),
            Afternoon => matches!(self, EarlyAfternoon | Tea | LateAfternoon | AfterSchool | EndOfDay | AfterWork),
            Evening => matches!(self, AfterWork | Dusk | Dinner | AfterDinner | LateEvening | Midnight),
            Dinner => matches!(self, AfterWork | Dusk | LateEvening | Midnight),
            _ => false,
        }
    }

    /// Its late end, or for a negative direction its early one.
    pub fn lean(self, direction: i64) -> Result<Self, Refusal> {
        let (early, late) = match self {
            Early => (Early, Morning),
            Morning => (Early, LateMorning),
            Noon => (LateMorning, EarlyAfternoon),
            Afternoon => (EarlyAfternoon, LateAfternoon),
            Evening | Dinner => (Dusk, LateEvening),
            _ => return Err(Refusal::Vague),
        };
        Ok(if direction < 0 { early } else { late })
    }
}
