// Package keys reads and writes key files, and adapts this module's keys to
// the standard library.
//
// [ParsePrivateKey] and [ParsePublicKey] work out a file's form themselves, and
// the Marshal functions write PKCS #8 and SPKI. Private material is decoded in
// constant time, base64 included, and never passes through encoding/pem,
// math/big or crypto/x509. The one exception is on request:
// [VarTimeToStdPrivateKey] and [VarTimeFromStdPrivateKey] leave that guarantee.
// Errors say what was found, and never quote a key. Reading and writing leave no
// copy of a key or a passphrase on the heap or the stack.
//
// [LoadX509KeyPair] gives a TLS server or client its certificate. [Signer]
// serves crypto/x509 and golang.org/x/crypto/ssh as well, and [KeyExchanger]
// and [Decapsulator] serve crypto/hpke. ML-KEM and ML-DSA files work with any
// version of Go, but only from 1.27 on does Go take ML-DSA in TLS and X.509.
//
// # What runs where in TLS
//
// This module runs all that touches the certificate's private key: loading it,
// the handshake's signature, and the decryption in the RSA key exchange of
// TLS 1.2, if that is enabled. From TLS 1.2 on, it also computes the hash that
// it signs.
//
// Go's own code runs all the rest, since crypto/tls has no way to replace it:
// the ephemeral key exchange, the transcript hash and key schedule, the
// encryption of records and session tickets, and the verification of the peer's
// certificates and signature. So this module's guarantee covers the long-term
// key, and not the traffic keys or the data. The same holds in SSH, where
// x/crypto/ssh also computes the hash for RSA and ECDSA.
//
//ct:strict
package keys
