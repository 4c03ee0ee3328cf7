//! One connection, used from a thread that may block. Statements whose answer nobody waits for travel with the next
//! that has one, so a change holds its locks for few round trips.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;
use std::time::{Duration, Instant};

use bytes::BytesMut;
use futures_util::{FutureExt, TryStreamExt};
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres::{Client, Statement};

use super::{Address, PostgresError};
use crate::hub::store::{DatabaseError, Row, Value};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
/// Whatever the server's defaults are. Every statement is a look-up by index, and its plan must not depend on how
/// empty the tables were when it was made. A hub that hangs must not hold its locks for ever.
const SETTINGS: &str = "
    SET search_path = ocean_chat; SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
    SET lock_timeout = '20s'; SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Read,
    Write,
    WriteWithoutFlush,
}

pub struct Session {
    client: Client,
    /// Drives the connection on the thread that uses it, which saves two changes of thread for each round trip.
    runtime: Background,
    statements: RefCell<HashMap<&'static str, Statement>>,
    unsent: RefCell<Vec<(Statement, Vec<Value<'static>>)>>,
    /// What the server's clock said, in microseconds, and when.
    clock: (i64, Instant),
}

/// A runtime that may be dropped inside another.
struct Background(Option<Runtime>);

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

impl Background {
    fn wait<T>(&self, work: impl Future<Output = Result<T, PostgresError>>) -> Result<T, PostgresError> {
        let runtime = self.0.as_ref().ok_or(PostgresError::Closed)?;
        runtime.block_on(async { timeout(ANSWER_TIMEOUT, work).await? })
    }
}

impl Session {
    pub fn connect(address: &Address) -> Result<Self, PostgresError> {
        let runtime = Background(Some(Builder::new_current_thread().enable_all().build()?));
        let (client, now) = runtime.wait(async {
            let (client, connection) = address.connect().await?;
            // Its failure shows in the client's next call.
            tokio::spawn(connection);
            client.batch_execute(SETTINGS).await?;
            let sql = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::BIGINT";
            let now = client.query_one(sql, &[]).await?.try_get(0)?;
            Ok((client, now))
        })?;
        let clock = (now, Instant::now());
        Ok(Self { client, runtime, statements: RefCell::default(), unsent: RefCell::default(), clock })
    }

    /// Takes in what has arrived while it was idle, such as the server's goodbye.
    pub fn is_open(&self) -> bool {
        let caught_up = self.runtime.wait(async {
            // One turn to look at the socket, and one to read it.
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
            Ok(())
        });
        caught_up.is_ok() && !self.client.is_closed()
    }

    pub fn now(&self) -> i64 {
        self.clock.0 + self.clock.1.elapsed().as_micros() as i64
    }

    pub fn transaction(
        &self,
        mode: Mode,
        work: impl FnOnce() -> Result<(), DatabaseError>,
    ) -> Result<(), DatabaseError> {
        if mode == Mode::Read {
            return work();
        }
        self.queue("BEGIN", &[])?;
        if mode == Mode::WriteWithoutFlush {
            self.queue("SET LOCAL synchronous_commit = off", &[])?;
        }
        work()?;
        self.query("COMMIT", &[])?;
        Ok(())
    }

    /// Whether the connection is fit for use afterwards.
    pub fn roll_back(&self) -> bool {
        self.unsent.take();
        self.runtime.wait(async { Ok(self.client.batch_execute("ROLLBACK").await?) }).is_ok()
    }

    pub fn queue(&self, sql: &'static str, parameters: &[Value]) -> Result<(), PostgresError> {
        let statement = self.prepare(sql)?;
        self.unsent.borrow_mut().push((statement, parameters.iter().cloned().map(Value::into_owned).collect()));
        Ok(())
    }

    /// Also fails if a statement that was queued before it does.
    pub fn query(&self, sql: &'static str, parameters: &[Value]) -> Result<Vec<Row>, PostgresError> {
        self.queue(sql, parameters)?;
        let statements = self.unsent.take();
        self.runtime.wait(async {
            let mut answers = Vec::new();
            for (statement, parameters) in &statements {
                // Its first poll sends it, and can only end in a failure to. No commit may follow that.
                let mut answer = Box::pin(self.client.query_raw(statement, parameters));
                if let Some(Err(error)) = answer.as_mut().now_or_never() {
                    return Err(error.into());
                }
                answers.push(answer);
            }
            let mut rows = Vec::new();
            for answer in answers {
                rows = answer.await?.try_collect().await?;
            }
            Ok(rows.iter().map(read_row).collect::<Result<_, _>>()?)
        })
    }

    fn prepare(&self, sql: &'static str) -> Result<Statement, PostgresError> {
        if let Some(statement) = self.statements.borrow().get(sql) {
            return Ok(statement.clone());
        }
        let statement = self.runtime.wait(async { Ok(self.client.prepare(&sql.replace('?', "$")).await?) })?;
        self.statements.borrow_mut().insert(sql, statement.clone());
        Ok(statement)
    }
}

fn read_row(row: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    (0..row.len()).map(|column| row.try_get(column)).collect::<Result<_, _>>().map(Row)
}

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

impl ToSql for Value<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(integer) => integer.to_sql_checked(kind, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(kind, out),
            Self::Text(text) if *kind == Type::BYTEA => text.as_bytes().to_sql_checked(kind, out),
            // TEXT cannot hold a NUL. Nothing in those columns has either character, so a look-up still finds nothing.
            Self::Text(text) => text.replace('\0', "\u{fffd}").to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Value<'static> {
    fn from_sql(kind: &Type, raw: &[u8]) -> Converted<Self> {
        Ok(match *kind {
            Type::INT8 => Self::Integer(i64::from_sql(kind, raw)?),
            Type::INT4 => Self::Integer(i32::from_sql(kind, raw)?.into()),
            Type::BOOL => Self::Integer(bool::from_sql(kind, raw)?.into()),
            Type::TEXT => Self::Text(String::from_sql(kind, raw)?.into()),
            _ => Self::Bytes(raw.to_vec().into()),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(kind: &Type) -> bool {
        [Type::INT8, Type::INT4, Type::BOOL, Type::TEXT, Type::BYTEA].contains(kind)
    }
}
