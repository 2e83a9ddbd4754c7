package pbe

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// A Refusal is the error for parameters that are well formed, but unsupported or over a limit.
type Refusal struct {
	Reason      string // a noun phrase
	Convertible bool   // OpenSSL 3 reads them, with its legacy provider
	OverLimit   bool
}

func (r *Refusal) Error() string { return r.Reason }

// refuse is the error for the identifier that r has read, or failed to.
func refuse(r *der.Reader, part string, id der.OID) error {
	if err := r.Err(); err != nil {
		return err
	}
	reason := "an unsupported " + part + ", "
	for _, known := range refused {
		if known.id == id || strings.HasSuffix(string(known.id), ".") && strings.HasPrefix(string(id), string(known.id)) {
			return &Refusal{Reason: reason + known.name, Convertible: known.convertible}
		}
	}
	return &Refusal{Reason: reason + "OID " + string(id)}
}

// refused names what we lack. An identifier that ends in a dot stands for all
// below it, and the first match counts.
var refused = [...]struct {
	id          der.OID
	name        string
	convertible bool
}{
	{"1.3.6.1.4.1.11591.4.11", "scrypt", true},

	{"1.2.840.113549.1.5.1", "PBES1 with MD2 and DES", false},
	{"1.2.840.113549.1.5.4", "PBES1 with MD2 and RC2", false},
	{"1.2.840.113549.1.5.6", "PBES1 with MD5 and RC2", true},
	{"1.2.840.113549.1.5.11", "PBES1 with SHA-1 and RC2", true},
	{"1.2.840.113549.1.12.1.1", "PKCS #12 PBE with 128-bit RC4", true},
	{"1.2.840.113549.1.12.1.2", "PKCS #12 PBE with 40-bit RC4", true},
	{"1.2.840.113549.1.12.1.5", "PKCS #12 PBE with 128-bit RC2", true},
	{"1.2.840.113549.1.12.1.6", "PKCS #12 PBE with 40-bit RC2", true},
	{"1.3.6.1.4.1.42.2.17.1.1", "Java's JKS key protection", false},
	{"1.3.6.1.4.1.42.2.19.1", "Java's JCEKS key protection", false},

	{"1.2.840.113549.3.2", "RC2", true},
	{"1.2.840.113549.3.4", "RC4", true},
	{"1.2.840.113549.3.9", "RC5", false},
	{"1.3.6.1.4.1.3029.1.2", "Blowfish", true},
	{"1.2.840.113533.7.66.10", "CAST5", true},
	{"1.3.6.1.4.1.188.7.1.1.2", "IDEA", false},
	{"1.2.410.200004.1.4", "SEED", true},
	{"1.2.410.200046.1.1.", "ARIA", true},
	{"1.2.392.200011.61.1.1.1.", "Camellia", true},
	{"0.3.4401.5.3.1.9.", "Camellia", true},
	{"1.2.156.10197.1.104.", "SM4", true},
	{"1.2.643.", "GOST", false},
	{"2.16.840.1.101.3.4.1.6", "AES-GCM", false},
	{"2.16.840.1.101.3.4.1.26", "AES-GCM", false},
	{"2.16.840.1.101.3.4.1.46", "AES-GCM", false},
	{"2.16.840.1.101.3.4.1.", "AES in a mode other than CBC", true},
	{"1.3.14.3.2.6", "DES-ECB", true},
	{"1.3.14.3.2.8", "DES-OFB", true},
	{"1.3.14.3.2.9", "DES-CFB", true},
	{"1.3.14.3.2.17", "DES-EDE-ECB", true},

	{"1.2.840.113549.2.4", "MD4", true},
	{"1.2.840.113549.2.5", "MD5", true},
	{"1.2.840.113549.2.6", "HMAC-MD5", true},
	{"1.3.36.3.2.1", "RIPEMD-160", true},
	{"1.2.156.10197.1.401", "SM3", true},
	{"2.16.840.1.101.3.4.2.", "SHA-3", true},
}
