//! TLS to a hub that is known by its key, and needs no certificate from a public authority.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{Resumption, verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{self, ClientConfig, DigitallySignedStruct, OtherError, RootCertStore, SignatureScheme};

use super::Fingerprint;
use crate::error::{Error, Result};

/// The same authorities as for `https://`. Reading the system's is slow, and most handshakes need none.
static AUTHORITIES: LazyLock<RootCertStore> = LazyLock::new(|| {
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    let system = rustls_native_certs::load_native_certs();
    for error in system.errors {
        tracing::warn!(%error, "some of the system's certificates cannot be read");
    }
    roots.add_parsable_certificates(system.certs);
    roots
});

pub fn authorities() -> &'static RootCertStore {
    &AUTHORITIES
}

/// The same that reqwest uses for `https://`.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds with only a C compiler")]
pub fn crypto_provider() -> Arc<CryptoProvider> {
    Arc::new(crypto::ring::default_provider())
}

/// Decides which key is the hub's.
pub trait Trust: Send + Sync {
    /// Called in every handshake, once the server has proved that it holds the key and before anything is sent to it.
    /// `is_public` finds out whether an authority vouches for that key under the hub's name.
    fn judge(&self, shown: Fingerprint, is_public: &dyn Fn() -> bool) -> Result<()>;
}

/// `proxy` is the name of an `https://` proxy, whose own handshake is made with the same configuration.
pub fn pinned(trust: Arc<dyn Trust>, proxy: Option<ServerName<'static>>) -> Result<ClientConfig> {
    let builder = ClientConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions();
    let builder = builder.map_err(std::io::Error::other)?;
    let algorithms = builder.crypto_provider().signature_verification_algorithms;
    let verifier = Verifier { trust, proxy, algorithms, presented: Mutex::default() };
    let mut config = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth();
    // A resumed session shows no certificate, and would outlive the pin that it was made under.
    config.resumption = Resumption::disabled();
    Ok(config)
}

/// Why a handshake failed, if the reason is that the server is not to be trusted or has no TLS.
pub fn refusal(error: &(dyn std::error::Error + 'static)) -> Option<String> {
    match error.downcast_ref() {
        Some(rustls::Error::Other(OtherError(verdict))) => verdict.downcast_ref::<Error>().map(Error::to_string),
        Some(rustls::Error::InvalidMessage(rustls::InvalidMessage::InvalidContentType)) => Some(tr!("tls.not_spoken")),
        // An I/O error leaves the error that it wraps out of its chain of sources.
        _ => match error.downcast_ref::<std::io::Error>() {
            Some(wrapper) => refusal(wrapper.get_ref()?),
            None => refusal(error.source()?),
        },
    }
}

/// Anyone can present any certificate, and judging one may store a pin. So the chain is only noted when it is
/// presented, and judged in the next call, which rustls makes at once and which checks the handshake's signature.
struct Verifier {
    trust: Arc<dyn Trust>,
    proxy: Option<ServerName<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
    presented: Mutex<Option<Chain>>,
}

struct Chain {
    certificate: CertificateDer<'static>,
    intermediates: Vec<CertificateDer<'static>>,
    name: ServerName<'static>,
    now: UnixTime,
}

type Verdict<T> = std::result::Result<T, rustls::Error>;

impl Verifier {
    fn judge(&self, signer: &CertificateDer<'_>) -> Verdict<()> {
        let presented = self.presented.lock().unwrap_or_else(PoisonError::into_inner).take();
        let chain = presented.filter(|chain| chain.certificate == *signer);
        let chain = chain.ok_or(rustls::Error::NoCertificatesPresented)?;
        if self.proxy.as_ref() == Some(&chain.name) {
            return self.check_with_authorities(&chain);
        }
        let is_public = || self.check_with_authorities(&chain).is_ok();
        let verdict = self.trust.judge(Fingerprint::of(signer)?, &is_public);
        verdict.map_err(|error| OtherError(Arc::new(error)).into())
    }

    fn check_with_authorities(&self, chain: &Chain) -> Verdict<()> {
        let certificate = ParsedCertificate::try_from(&chain.certificate)?;
        // The name first: the certificate that a hub makes has none, so no authorities are loaded for it.
        verify_server_name(&certificate, &chain.name)?;
        let algorithms = self.algorithms.all;
        verify_server_cert_signed_by_trust_anchor(
            &certificate,
            &AUTHORITIES,
            &chain.intermediates,
            chain.now,
            algorithms,
        )
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Verdict<ServerCertVerified> {
        let certificate = certificate.clone().into_owned();
        let intermediates = intermediates.iter().map(|it| it.clone().into_owned()).collect();
        let chain = Chain { certificate, intermediates, name: name.to_owned(), now };
        *self.presented.lock().unwrap_or_else(PoisonError::into_inner) = Some(chain);
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        signer: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        let valid = crypto::verify_tls12_signature(message, signer, signature, &self.algorithms)?;
        self.judge(signer)?;
        Ok(valid)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        signer: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        let valid = crypto::verify_tls13_signature(message, signer, signature, &self.algorithms)?;
        self.judge(signer)?;
        Ok(valid)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl std::fmt::Debug for Verifier {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Verifier").finish_non_exhaustive()
    }
}
