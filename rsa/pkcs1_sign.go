package rsa

import (
	"bytes"
	"crypto"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// pkcs1Overhead is the least that PKCS #1 v1.5 adds to a message: 00, the
// block type, eight bytes of padding, and 00.
const pkcs1Overhead = 11

// SignPKCS1v15 signs a digest with RSASSA-PKCS1-v1_5 (RFC 8017, section 8.2).
// The signature is deterministic, and rand is not read.
//
// hash names the function that made the digest: SHA-1, SHA-2, SHA-3, MD5,
// RIPEMD-160 or [crypto.MD5SHA1]. If it is 0, digest is signed as it is, which
// only old protocols need.
func SignPKCS1v15(rand io.Reader, priv *PrivateKey, hash crypto.Hash, digest []byte) (sig []byte, err error) {
	ct.Do[ct.Huge](func() { sig, err = priv.signPKCS1(hash, digest) })
	return sig, err
}

func (priv *PrivateKey) signPKCS1(hash crypto.Hash, digest []byte) ([]byte, error) {
	if err := priv.checkUnrestricted(); err != nil {
		return nil, err
	}
	em := make([]byte, priv.Size())
	if err := encodeDigest(em, hash, digest); err != nil {
		return nil, err
	}
	return priv.signEncoded(em)
}

// VerifyPKCS1v15 returns nil if sig is pub's RSASSA-PKCS1-v1_5 signature of a
// digest, and [ErrVerification] if not. Other errors mean an unusable key,
// hash or digest. hash is as for [SignPKCS1v15].
//
// The verifier must compute the digest itself. The running time depends on all
// the arguments.
//
//ct:public digest, sig
func VerifyPKCS1v15(pub *PublicKey, hash crypto.Hash, digest []byte, sig []byte) error {
	if err := pub.checkUnrestricted(); err != nil {
		return err
	}
	// Encoding afresh leaves no parser for a forgery to slip through.
	var wantBuf, gotBuf [maxEncodedSize]byte
	want, got := wantBuf[:pub.Size()], gotBuf[:pub.Size()]
	if err := encodeDigest(want, hash, digest); err != nil {
		return err
	}
	if pub.encrypt(got, sig) != nil || !bytes.Equal(got, want) {
		return ErrVerification
	}
	return nil
}

// encodeDigest fills em, which is zero, by EMSA-PKCS1-v1_5 (section 9.2):
//
//	00 01 ff…ff 00 DigestInfo
func encodeDigest(em []byte, h crypto.Hash, digest []byte) error {
	prefix, ok := digestInfoPrefix(h)
	if !ok {
		return fmt.Errorf("rsa: PKCS #1 v1.5 signatures do not support %v", h)
	}
	if h != 0 {
		if err := checkDigest(h, digest); err != nil {
			return err
		}
	}
	if len(digest) > len(em)-pkcs1Overhead-len(prefix) {
		return ErrMessageTooLong
	}
	start := len(em) - len(prefix) - len(digest)
	em[1] = 1
	for i := 2; i < start-1; i++ {
		em[i] = 0xff
	}
	copy(em[start:], prefix)
	copy(em[start+len(prefix):], digest)
	return nil
}

// checkDigest refuses a digest that h, which must be known, cannot have made.
func checkDigest(h crypto.Hash, digest []byte) error {
	if len(digest) != h.Size() {
		return fmt.Errorf("rsa: a %v digest must be %d bytes long, not %d", h, h.Size(), len(digest))
	}
	return nil
}

// digestInfoPrefix returns the DER that comes before the digest in
//
//	SEQUENCE { SEQUENCE { OBJECT IDENTIFIER, NULL }, OCTET STRING }
func digestInfoPrefix(h crypto.Hash) (prefix string, ok bool) {
	// The identifiers under 2.16.840.1.101.3.4.2 differ in their last arc.
	const nist, null = "\x30\x0d\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02", "\x05\x00"
	switch h {
	case 0, crypto.MD5SHA1: // TLS 1.0 and 1.1 sign the two digests bare
		return "", true
	case crypto.MD5:
		return "\x30\x20\x30\x0c\x06\x08\x2a\x86\x48\x86\xf7\x0d\x02\x05" + null + "\x04\x10", true
	case crypto.RIPEMD160: // as crypto/rsa has it: ISO/IEC 10118-3's 1.0.10118.3.0.49, with no NULL
		return "\x30\x20\x30\x08\x06\x06\x28\xcf\x06\x03\x00\x31" + "\x04\x14", true
	case crypto.SHA1:
		return "\x30\x21\x30\x09\x06\x05\x2b\x0e\x03\x02\x1a" + null + "\x04\x14", true
	case crypto.SHA256:
		return "\x30\x31" + nist + "\x01" + null + "\x04\x20", true
	case crypto.SHA384:
		return "\x30\x41" + nist + "\x02" + null + "\x04\x30", true
	case crypto.SHA512:
		return "\x30\x51" + nist + "\x03" + null + "\x04\x40", true
	case crypto.SHA224:
		return "\x30\x2d" + nist + "\x04" + null + "\x04\x1c", true
	case crypto.SHA512_224:
		return "\x30\x2d" + nist + "\x05" + null + "\x04\x1c", true
	case crypto.SHA512_256:
		return "\x30\x31" + nist + "\x06" + null + "\x04\x20", true
	case crypto.SHA3_224:
		return "\x30\x2d" + nist + "\x07" + null + "\x04\x1c", true
	case crypto.SHA3_256:
		return "\x30\x31" + nist + "\x08" + null + "\x04\x20", true
	case crypto.SHA3_384:
		return "\x30\x41" + nist + "\x09" + null + "\x04\x30", true
	case crypto.SHA3_512:
		return "\x30\x51" + nist + "\x0a" + null + "\x04\x40", true
	}
	return "", false
}
