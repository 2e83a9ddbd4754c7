package keys

import (
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// oidName names, for an error, something that this package lacks.
func oidName(id der.OID) string {
	for _, run := range unsupportedRuns {
		for i, name := range strings.Fields(run.names) {
			if string(id) == run.parent+"."+strconv.Itoa(run.first+i) {
				return name
			}
		}
	}
	for _, known := range unsupportedOIDs {
		if strings.HasPrefix(string(id)+".", string(known.id)+".") {
			return known.name
		}
	}
	return "OID " + string(id)
}

// unsupportedRuns names identifiers whose last arcs count up from first.
var unsupportedRuns = [...]struct {
	parent string
	first  int
	names  string
}{
	{"1.2.840.10045.3.1", 1, "P-192 prime192v2 prime192v3 prime239v1 prime239v2 prime239v3"},
	{"1.3.132.0", 1, "sect163k1 sect163r1 sect239k1 sect113r1 sect113r2 secp112r1 secp112r2 secp160r1 secp160k1 secp256k1"},
	{"1.3.132.0", 15, "sect163r2 sect283k1 sect283r1"},
	{"1.3.132.0", 22, "sect131r1 sect131r2 sect193r1 sect193r2 sect233k1 sect233r1 secp128r1 secp128r2 secp160r2 secp192k1 secp224k1"},
	{"1.3.132.0", 36, "sect409k1 sect409r1 sect571k1 sect571r1"},
	{"1.3.36.3.3.2.8.1.1", 1, "brainpoolP160r1 brainpoolP160t1 brainpoolP192r1 brainpoolP192t1 brainpoolP224r1 brainpoolP224t1 brainpoolP256r1 " +
		"brainpoolP256t1 brainpoolP320r1 brainpoolP320t1 brainpoolP384r1 brainpoolP384t1 brainpoolP512r1 brainpoolP512t1"},
	{"2.16.840.1.101.3.4.2", 11, "SHAKE128 SHAKE256"},
	{"2.16.840.1.101.3.4.3", 20, "SLH-DSA-SHA2-128s SLH-DSA-SHA2-128f SLH-DSA-SHA2-192s SLH-DSA-SHA2-192f SLH-DSA-SHA2-256s SLH-DSA-SHA2-256f " +
		"SLH-DSA-SHAKE-128s SLH-DSA-SHAKE-128f SLH-DSA-SHAKE-192s SLH-DSA-SHAKE-192f SLH-DSA-SHAKE-256s SLH-DSA-SHAKE-256f"},
	{"1.3.6.1.5.5.7.6", 34, "XMSS XMSS^MT"},
}

// unsupportedOIDs names identifiers, each with all that lie under it.
var unsupportedOIDs = [...]struct {
	id   der.OID
	name string
}{
	{"1.2.840.10040.4.1", "DSA"},
	{"1.3.14.3.2.12", "DSA"},
	{"1.2.840.113549.1.3.1", "DH"},
	{"1.2.840.10046.2.1", "X9.42 DH"},
	{"1.3.101.111", "X448"},
	{"1.3.101.113", "Ed448"},
	{"1.2.840.113549.1.1.7", "RSAES-OAEP"},
	{"1.2.840.113549.1.9.16.3.17", "HSS/LMS"},
	{"1.2.643.2.2", "GOST R 34.10"},
	{"1.2.643.7.1", "GOST R 34.10-2012"},
	{"1.2.156.10197.1.301", "SM2"},
	{"1.2.250.1.223.101.256.1", "FRP256v1"},
	{"1.2.840.10045.3.0", "of X9.62 over a binary field (c2pnb, c2tnb)"},
	{"2.23.43.1.4", "of WAP's WTLS"},
	{"1.2.840.113549.2.5", "MD5"},
}
