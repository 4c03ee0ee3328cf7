//! Our hub's extension for files, as a client. These calls set no time limit, since only the caller sees them progress.

use std::io;

use futures_util::Stream;
use reqwest::header::{CONTENT_LENGTH, RANGE};
use reqwest::{Body, Method, RequestBuilder, Response, StatusCode};
use serde_json::{Value, json};

use super::reply::Reply;
use super::{Bus, BusError, api};

const PATH: &str = "/files";

#[derive(Debug, Clone, PartialEq)]
pub enum FileError {
    /// It was deleted, has expired or was never there.
    Missing,
    /// The agent has used up its share of the hub.
    OverQuota,
    HubFull,
    Bus(BusError),
}

impl From<BusError> for FileError {
    fn from(error: BusError) -> Self {
        Self::Bus(error)
    }
}

/// A file's bytes as they arrive.
pub struct Download(Response);

impl Download {
    pub async fn next(&mut self) -> Result<Option<impl AsRef<[u8]> + use<>>, BusError> {
        Ok(self.0.chunk().await?)
    }
}

impl Bus {
    /// Returns how much of the file the hub has already.
    pub async fn reserve_file(&self, id: &str, size: u64) -> Result<u64, FileError> {
        let request = self.request_on(Method::POST, PATH, id).json(&json!({ "size": size }));
        received(&self.call_on_file(request).await?)
    }

    /// Sends `length` bytes that belong at `offset`, and returns how much of the file the hub then has.
    pub async fn upload(
        &self,
        id: &str,
        offset: u64,
        length: u64,
        bytes: impl Stream<Item = io::Result<Vec<u8>>> + Send + 'static,
    ) -> Result<u64, FileError> {
        let request = self.request_on(Method::PUT, PATH, id).query(&[("offset", offset)]);
        received(&self.call_on_file(request.header(CONTENT_LENGTH, length).body(Body::wrap_stream(bytes))).await?)
    }

    pub async fn download(&self, id: &str, offset: u64) -> Result<Download, FileError> {
        let request = self.request_on(Method::GET, PATH, id).header(RANGE, format!("bytes={offset}-"));
        let response = self.send_request(request).await?;
        if response.status() == StatusCode::PARTIAL_CONTENT {
            return Ok(Download(response));
        }
        if response.status() == StatusCode::RANGE_NOT_SATISFIABLE {
            return Err(FileError::Missing);
        }
        data(self.read_reply(response).await?)?;
        Err(BusError::garbled().into())
    }

    pub async fn delete_file(&self, id: &str) -> Result<(), BusError> {
        self.call(self.request_on(Method::DELETE, PATH, id)).await.map(drop)
    }

    async fn call_on_file(&self, request: RequestBuilder) -> Result<Value, FileError> {
        let response = self.send_request(request).await?;
        data(self.read_reply(response).await?)
    }
}

fn data(mut reply: Reply) -> Result<Value, FileError> {
    match reply.body["error"].as_str() {
        Some(api::file_error::MISSING) => Err(FileError::Missing),
        Some(api::file_error::OVER_QUOTA) => Err(FileError::OverQuota),
        Some(api::file_error::HUB_FULL) => Err(FileError::HubFull),
        // It says where to go on from, as a success does.
        Some(api::file_error::WRONG_OFFSET) => Ok(reply.body["data"].take()),
        _ => Ok(reply.data()?),
    }
}

fn received(data: &Value) -> Result<u64, FileError> {
    data["received"].as_u64().ok_or_else(|| BusError::garbled().into())
}
