package keys

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa"
)

const (
	sshRSA           = "ssh-rsa"
	sshRSASHA2Prefix = "rsa-sha2-"
	sshEd25519       = "ssh-ed25519"
	sshECDSAPrefix   = "ecdsa-sha2-" // and then the curve's name
	sshCertSuffix    = "-cert-v01@openssh.com"
)

// sshKeyType returns the type of key that a name stands for. Those of RFC 8332
// are of signatures, but are written for RSA keys too.
func sshKeyType(name string) string {
	for _, signature := range [...]string{sshRSASHA2Prefix + "256", sshRSASHA2Prefix + "512"} {
		if rest, ok := strings.CutPrefix(name, signature); ok {
			return sshRSA + rest
		}
	}
	return name
}

// parseSSHPublic decodes a public key in SSH's wire format, or the key in an
// OpenSSH certificate, whose signature and terms it does not check.
//
//ct:public blob
func parseSSHPublic(blob []byte) (PublicKey, error) {
	r := &sshReader{rest: blob}
	algorithm, certified := strings.CutSuffix(sshKeyType(string(r.string())), sshCertSuffix)
	if certified {
		r.string() // nonce
	}
	key, err := readSSHPublic(r, algorithm)
	if certified && err == nil { // Where a key that we lack ends is unknown.
		skipSSHCertificate(r)
	}
	switch {
	case r.err != nil: // the cause of err, if both are set
		return nil, r.err
	case err != nil:
		return nil, err
	case r.end() != nil:
		return nil, r.err
	}
	return key, nil
}

// readSSHPublic reads the fields that follow the algorithm's name.
func readSSHPublic(r *sshReader, algorithm string) (key PublicKey, err error) {
	switch algorithm {
	case sshRSA:
		key, err = readSSHPublicRSA(r)
	case sshEd25519: // RFC 8709, section 4
		key, err = ed25519.NewPublicKey(r.string())
	case sshECDSAPrefix + "nistp256":
		key, err = readSSHPublicECDSA(r, "nistp256", ecdsa.P256())
	case sshECDSAPrefix + "nistp384":
		key, err = readSSHPublicECDSA(r, "nistp384", ecdsa.P384())
	case sshECDSAPrefix + "nistp521":
		key, err = readSSHPublicECDSA(r, "nistp521", ecdsa.P521())
	default:
		return nil, unsupportedSSHAlgorithm(algorithm)
	}
	if err != nil {
		return nil, fmt.Errorf("keys: invalid %s public key: %w", algorithm, err)
	}
	return key, nil
}

// readSSHPublicRSA follows RFC 4253, section 6.6.
func readSSHPublicRSA(r *sshReader) (*rsa.PublicKey, error) {
	e, n := new(big.Int).SetBytes(r.mpint()), r.mpint()
	if e.BitLen() > 31 {
		return nil, errors.New("the exponent has more than 31 bits")
	}
	return rsa.NewPublicKey(n, int(e.Int64()))
}

// readSSHPublicECDSA follows RFC 5656, section 3.1, which allows compression.
func readSSHPublicECDSA(r *sshReader, name string, curve *ecdsa.Curve) (*ecdsa.PublicKey, error) {
	if ct.EqualBytes(r.string(), []byte(name)) == 0 {
		return nil, errors.New("it names another curve")
	}
	point := r.string()
	if len(point) > 0 && point[0] != 4 {
		return ecdsa.ParseCompressedPublicKey(curve, point)
	}
	return ecdsa.ParseUncompressedPublicKey(curve, point)
}

// skipSSHCertificate reads what follows the key in a certificate (draft-ietf-sshm-cert).
func skipSSHCertificate(r *sshReader) {
	r.bytes(8 + 4) // serial, type
	r.string()     // key ID
	r.string()     // principals
	r.bytes(8 + 8) // validity
	for range 5 {  // critical options, extensions, reserved, signer, signature
		r.string()
	}
}

// unsupportedSSHAlgorithm does not quote the name, which in a damaged file may
// be any bytes.
func unsupportedSSHAlgorithm(name string) error {
	found := "of an unknown algorithm"
	switch {
	case strings.HasPrefix(name, "ssh-mldsa"):
		return errors.New("keys: found an ML-DSA key in SSH's format, which is not supported; ML-DSA is read from PKCS #8, SPKI and X.509 certificates")
	case name == "ssh-dss":
		found = "a DSA key"
	case name == "ssh-ed448":
		found = "an Ed448 key"
	case strings.HasPrefix(name, "ssh-xmss"):
		found = "an XMSS key"
	case strings.HasPrefix(name, "sk-"):
		found = "bound to a FIDO security key"
	case strings.HasPrefix(name, sshECDSAPrefix):
		found = "on a curve other than P-256, P-384 and P-521"
	}
	return fmt.Errorf("keys: the OpenSSH key is %s, which is not supported and cannot be converted; make a new key with: ssh-keygen -t ed25519", found)
}
