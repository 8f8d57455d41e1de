//! The certificates that the PostgreSQL manual has people make, and that the web's rules refuse: X.509
//! version 1, a server that is its own root, and a host named only in the common name.
//! What these checks do not understand, such as a name constraint, they refuse.

use std::net::IpAddr;

use rustls::CertificateError::{self, *};
use rustls::Error;
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::{rfc4519::CN, rfc5280::ID_KP_SERVER_AUTH};
use x509_cert::der::{self, AnyRef, Decode, Encode, Reader, SliceReader};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName};
use x509_cert::spki::AlgorithmIdentifierOwned;
use x509_cert::{TbsCertificate, Version};

type Algorithm = &'static dyn SignatureVerificationAlgorithm;

const MOST_INTERMEDIATES: usize = 8;

pub struct Certificate<'a> {
    /// The bytes that the issuer signed, and what they say.
    signed_bytes: &'a [u8],
    fields: TbsCertificate,
    signature: Vec<u8>,
}

impl<'a> Certificate<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let parse = || -> der::Result<_> {
            let whole = x509_cert::Certificate::from_der(bytes)?;
            let signed_bytes = SliceReader::new(AnyRef::from_der(bytes)?.value())?.tlv_bytes()?;
            Ok(Self { signed_bytes, fields: whole.tbs_certificate, signature: whole.signature.raw_bytes().to_vec() })
        };
        parse().map_err(|_| BadEncoding.into())
    }

    pub fn public_key(&self) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
        Ok(self.fields.subject_public_key_info.to_der().map_err(|_| BadEncoding)?.into())
    }

    /// Whether this certificate's key made the signature, by one of these algorithms.
    pub fn signed<'b>(&self, message: &[u8], signature: &[u8], by: impl Iterator<Item = &'b Algorithm>) -> bool {
        let key = &self.fields.subject_public_key_info;
        by.filter(|algorithm| is_algorithm(&key.algorithm, &algorithm.public_key_alg_id()))
            .any(|algorithm| algorithm.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok())
    }

    /// A server's certificate must be one of the roots, or lead to one through authorities.
    pub fn check_chain(
        &self,
        intermediates: &[CertificateDer<'_>],
        roots: &[CertificateDer<'_>],
        now: UnixTime,
        algorithms: &[Algorithm],
    ) -> Result<(), CertificateError> {
        self.check_usable(now)?;
        let roots: Vec<_> = roots.iter().filter_map(|root| Certificate::parse(root).ok()).collect();
        if roots.iter().any(|root| root.signed_bytes == self.signed_bytes) {
            return Ok(());
        }
        let sent: Vec<_> =
            intermediates.iter().take(MOST_INTERMEDIATES).filter_map(|it| Certificate::parse(it).ok()).collect();
        let (mut child, mut refusal) = (self, UnknownIssuer);
        for below in 0..=sent.len() {
            let mut vouches = |issuer: &Certificate<'_>, is_root| {
                issuer.issued(child, algorithms)
                    && issuer.check_authority(is_root, below, now).map_err(|error| refusal = error).is_ok()
            };
            if roots.iter().any(|root| vouches(root, true)) {
                return Ok(());
            }
            let Some(issuer) = sent.iter().find(|issuer| vouches(issuer, false)) else { break };
            child = issuer;
        }
        Err(refusal)
    }

    fn issued(&self, child: &Certificate<'_>, algorithms: &[Algorithm]) -> bool {
        let named = algorithms.iter().filter(|it| is_algorithm(&child.fields.signature, &it.signature_alg_id()));
        self.fields.subject == child.fields.issuer && self.signed(child.signed_bytes, &child.signature, named)
    }

    /// `below` counts the authorities between this one and the server.
    fn check_authority(&self, is_root: bool, below: usize, now: UnixTime) -> Result<(), CertificateError> {
        self.check_usable(now)?;
        let is_authority = match self.extension::<BasicConstraints>()? {
            Some(basic) => basic.ca && basic.path_len_constraint.is_none_or(|most| below <= usize::from(most)),
            None => is_root && self.fields.version == Version::V1 && self.fields.subject == self.fields.issuer,
        };
        let may_sign = self.extension::<KeyUsage>()?.is_none_or(|usage| usage.key_cert_sign());
        if is_authority && may_sign { Ok(()) } else { Err(InvalidPurpose) }
    }

    fn check_usable(&self, now: UnixTime) -> Result<(), CertificateError> {
        let understood = [BasicConstraints::OID, KeyUsage::OID, ExtendedKeyUsage::OID, SubjectAltName::OID];
        let mut extensions = self.fields.extensions.iter().flatten();
        if now.as_secs() < self.fields.validity.not_before.to_unix_duration().as_secs() {
            Err(NotValidYet)
        } else if now.as_secs() > self.fields.validity.not_after.to_unix_duration().as_secs() {
            Err(Expired)
        } else if extensions
            .any(|it| it.extn_id == NameConstraints::OID || it.critical && !understood.contains(&it.extn_id))
        {
            Err(UnhandledCriticalExtension)
        } else if self.extension::<ExtendedKeyUsage>()?.is_some_and(|usages| !usages.0.contains(&ID_KP_SERVER_AUTH)) {
            Err(InvalidPurpose)
        } else {
            Ok(())
        }
    }

    /// As in libpq, the common name counts unless there is an alternative name of the host's kind.
    pub fn check_name(&self, host: &ServerName<'_>) -> Result<(), CertificateError> {
        let (mut names, mut addresses) = (Vec::new(), Vec::new());
        for name in self.extension::<SubjectAltName>()?.into_iter().flat_map(|names| names.0) {
            match name {
                GeneralName::DnsName(name) => names.push(name.to_string()),
                GeneralName::IpAddress(bytes) => {
                    let (v4, v6) = (<[u8; 4]>::try_from(bytes.as_bytes()), <[u8; 16]>::try_from(bytes.as_bytes()));
                    addresses.push(v4.map(IpAddr::from).or(v6.map(IpAddr::from)).map_err(|_| BadEncoding)?.to_string());
                }
                _ => {}
            }
        }
        if if matches!(host, ServerName::IpAddress(_)) { addresses.is_empty() } else { names.is_empty() } {
            let common = self.fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|part| part.oid == CN);
            names.extend(common.map(|common| String::from_utf8_lossy(common.value.value()).into_owned()));
        }
        names.append(&mut addresses);
        let text = host.to_str();
        let wildcard = text.split_once('.').map(|(_, domain)| format!("*.{domain}"));
        let mut accepted = [Some(&*text), wildcard.as_deref()].into_iter().flatten();
        if accepted.any(|accepted| names.iter().any(|name| name.eq_ignore_ascii_case(accepted))) {
            return Ok(());
        }
        let presented = names.iter().map(|name| format!("{name:?}")).collect();
        Err(NotValidForNameContext { expected: host.to_owned(), presented })
    }

    fn extension<T: for<'b> Decode<'b> + AssociatedOid>(&self) -> Result<Option<T>, CertificateError> {
        Ok(self.fields.get::<T>().map_err(|_| BadEncoding)?.map(|(_, extension)| extension))
    }
}

/// rustls names an algorithm by the contents of its identifier.
fn is_algorithm(identifier: &AlgorithmIdentifierOwned, contents: &[u8]) -> bool {
    identifier.to_der().is_ok_and(|bytes| AnyRef::from_der(&bytes).is_ok_and(|any| any.value() == contents))
}
