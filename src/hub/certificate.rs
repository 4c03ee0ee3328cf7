//! The certificate that the hub shows: from the files that it is given, or made from a key of its own.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use rcgen::{CertificateParams, DnType, KeyPair};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::NoServerSessionStorage;
use tokio_rustls::rustls::{self, ServerConfig};

use super::HubError;
use super::folder::Folder;
use super::settings::Settings;
use super::start_error::{CertificateError, SettingsError};
use super::storage::{Place, Storage};
use super::store::DatabaseError;
use crate::oceanbus::{Fingerprint, crypto_provider};
use crate::{private_file, text};

/// Far more than any chain, and a bound for a path that leads to the wrong file.
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Certificate {
    pub fingerprint: Fingerprint,
    pub config: Arc<ServerConfig>,
}

impl Certificate {
    pub async fn load(folder: &Folder, settings: &Settings, storage: &Storage) -> Result<Self, HubError> {
        match (&settings.tls_certificate, &settings.tls_key) {
            (Some(chain), Some(key)) => Self::given(&folder.file(chain), &folder.file(key)),
            (None, None) => Self::own(folder, storage).await,
            _ => Err(HubError::Settings { path: folder.settings(), reason: SettingsError::HalfOfTls }),
        }
    }

    fn given(chain_path: &Path, key_path: &Path) -> Result<Self, HubError> {
        let in_chain = |reason| HubError::Certificate { path: chain_path.to_owned(), reason };
        let in_key = |reason| HubError::Certificate { path: key_path.to_owned(), reason };
        let chain = read(chain_path).map_err(in_chain)?;
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(chain.as_bytes()).collect();
        let chain = chain.map_err(|_| in_chain(CertificateError::NoCertificate))?;
        let first = chain.first().ok_or_else(|| in_chain(CertificateError::NoCertificate))?;
        let fingerprint = Fingerprint::of(first).map_err(|error| in_chain(CertificateError::Unusable(error)))?;
        let key = read(key_path).map_err(in_key)?;
        let key = PrivateKeyDer::from_pem_slice(key.as_bytes()).map_err(|_| in_key(CertificateError::NoKey))?;
        let config = configure(chain, key).map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => in_key(CertificateError::Mismatch),
            error => in_key(CertificateError::Unusable(error)),
        })?;
        Ok(Self { fingerprint, config })
    }

    /// Only the key is kept, since that is what clients pin. A damaged one is never replaced: that would lock them out.
    async fn own(folder: &Folder, storage: &Storage) -> Result<Self, HubError> {
        let path = folder.key();
        let stored = stored_key(&path)?;
        let new_key = || KeyPair::generate().map_err(|error| HubError::Runtime(std::io::Error::other(error)));
        match (&storage.place, stored) {
            (Place::Postgres(address, store), stored) => {
                let candidate = stored.unwrap_or(new_key()?.serialize_pem());
                let key = store.tls_key(candidate).await.map_err(|error| storage.failure(error))?;
                Self::self_signed(&key).ok_or_else(|| HubError::postgres(address, DatabaseError::Damaged))
            }
            (Place::Sqlite(_), Some(key)) => Self::self_signed(&key).ok_or(HubError::KeyDamaged { path }),
            (Place::Sqlite(_), None) => {
                let key = new_key()?.serialize_pem();
                private_file::replace(&path, key.as_bytes()).map_err(|error| HubError::storage(&path, error))?;
                tracing::info!("hub created a new TLS key");
                Self::self_signed(&key).ok_or(HubError::KeyDamaged { path })
            }
        }
    }

    fn self_signed(key_in_pem: &str) -> Option<Self> {
        let key = KeyPair::from_pem(key_in_pem).ok()?;
        let mut params = CertificateParams::default();
        params.distinguished_name.push(DnType::CommonName, "Ocean Chat hub");
        let certificate = params.self_signed(&key).ok()?.der().clone();
        let fingerprint = Fingerprint::of(&certificate).ok()?;
        let config = configure(vec![certificate], key.into()).ok()?;
        Some(Self { fingerprint, config })
    }
}

/// The key that a hub has made in its folder, in PEM.
pub fn stored_key(path: &Path) -> Result<Option<String>, HubError> {
    match read(path) {
        Ok(pem) if KeyPair::from_pem(&pem).is_ok() => Ok(Some(pem)),
        Err(CertificateError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(CertificateError::Unreadable(error)) => Err(HubError::storage(path, error)),
        Ok(_) | Err(_) => Err(HubError::KeyDamaged { path: path.to_owned() }),
    }
}

fn read(path: &Path) -> Result<String, CertificateError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    text::decode(&bytes).map_err(|_| CertificateError::NotText)
}

fn configure(
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<Arc<ServerConfig>, rustls::Error> {
    let builder = ServerConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions()?;
    let mut config = builder.with_no_client_auth().with_single_cert(chain, key)?;
    // Our client checks its pin in every handshake, so it resumes no session.
    config.session_storage = Arc::new(NoServerSessionStorage {});
    config.send_tls13_tickets = 0;
    Ok(Arc::new(config))
}
