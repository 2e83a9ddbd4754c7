package keys

import (
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

func TestCurve25519TakesNoParameters(t *testing.T) {
	point := append([]byte{0x58}, strings.Repeat("\x66", 31)...)
	for _, id := range []der.OID{oidEd25519, oidX25519} {
		must(ParsePublicKey(spkiWith(point, id.Value())))
		refusal(t, "not even NULL")(ParsePublicKey(spkiWith(point, id.Value(), der.Nest(der.Null))))
		refusal(t, "not even NULL")(ParsePrivateKey(der.Nest(der.Sequence, smallIntValue(0), der.Nest(der.Sequence, id.Value(), der.Nest(der.Null)),
			der.Nest(der.OctetString, der.Primitive(der.OctetString, point))).Marshal()))
	}
}

func TestRefusedKeysAreNamed(t *testing.T) {
	dir := t.TempDir()
	openssl := opensslIn(t, dir)
	const curve = "EC -pkeyopt ec_paramgen_curve:"
	var advice string
	for name, algorithm := range map[string]string{
		"Ed448": "", "X448": "", "SM2": "", "DH": "DH -pkeyopt group:ffdhe2048", "c2pnb": curve + "c2pnb163v1",
		"P-192": curve, "secp256k1": curve, "sect283r1": curve, "secp224k1": curve, "sect571r1": curve, "brainpoolP512t1": curve,
	} {
		if algorithm == "" || algorithm == curve {
			algorithm += name
		}
		key, err := ParsePrivateKey(openssl("genpkey -algorithm " + algorithm))
		if refusal(t, name)(key, err); err != nil {
			_, advice, _ = strings.Cut(err.Error(), "openssl ")
		}
	}
	openssl(advice)
	must(ParsePrivateKey(savedFile(t, dir, "NEW")))

	for id, want := range map[der.OID]string{
		"2.16.840.1.101.3.4.3.31": "SLH-DSA-SHAKE-256f", "1.2.643.7.1.1.1.1": "GOST R 34.10-2012", "1.3.101.1110": "OID 1.3.101.1110",
	} {
		refusal(t, want)(ParsePublicKey(spkiWith([]byte{1}, id.Value())))
	}
}
