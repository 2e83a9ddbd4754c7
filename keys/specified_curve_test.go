package keys

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"encoding/asn1"
	"math/big"
	"slices"
	"testing"
)

// A spelling is a SpecifiedECDomain (SEC 1, appendix C.2).
type spelling struct {
	Version int
	Field   struct {
		ID    asn1.ObjectIdentifier
		Prime *big.Int
	}
	Equation struct {
		A, B []byte
		Seed asn1.BitString `asn1:"optional"`
	}
	Generator []byte
	Order     *big.Int
	Cofactor  int `asn1:"optional"`
}

// spell drops the leading zeros of b, as old OpenSSL and LibreSSL do for P-521.
func spell(curve elliptic.Curve) *spelling {
	p := curve.Params()
	size := (p.BitSize + 7) / 8
	s := &spelling{Version: 1, Order: p.N, Cofactor: 1}
	s.Field.ID, s.Field.Prime = asn1.ObjectIdentifier{1, 2, 840, 10045, 1, 1}, p.P
	s.Equation.A, s.Equation.B = new(big.Int).Sub(p.P, big.NewInt(3)).Bytes(), p.B.Bytes()
	s.Generator = slices.Concat([]byte{4}, p.Gx.FillBytes(make([]byte, size)), p.Gy.FillBytes(make([]byte, size)))
	return s
}

func (s *spelling) sec1(k sampleKey) []byte {
	return must(asn1.Marshal(struct {
		Version int
		Scalar  []byte
		Curve   spelling `asn1:"explicit,tag:0"`
	}{1, must(k.std.(*ecdsa.PrivateKey).Bytes()), *s}))
}

func (s *spelling) spki(k sampleKey) []byte {
	point := must(k.std.(*ecdsa.PrivateKey).PublicKey.Bytes())
	algorithm := []any{asn1.ObjectIdentifier{1, 2, 840, 10045, 2, 1}, *s}
	return must(asn1.Marshal([]any{algorithm, asn1.BitString{Bytes: point, BitLength: 8 * len(point)}}))
}

func TestEveryCurveParameterCounts(t *testing.T) {
	for _, name := range []string{"P-224", "P-256", "P-384", "P-521"} {
		k := sample(t, name)
		curve := k.std.(*ecdsa.PrivateKey).Curve
		odd := byte(curve.Params().Gy.Bit(0))
		compress := func(s *spelling, form byte) {
			s.Generator = append([]byte{form}, s.Generator[1:1+len(s.Generator)/2]...)
		}
		for how, change := range map[string]func(*spelling){
			"as it is":    func(*spelling) {},
			"no cofactor": func(s *spelling) { s.Cofactor = 0 },
			"any seed":    func(s *spelling) { s.Equation.Seed = asn1.BitString{Bytes: []byte{1}, BitLength: 8} },
			"padded b":    func(s *spelling) { s.Equation.B = append([]byte{0}, s.Equation.B...) },
			"compressed":  func(s *spelling) { compress(s, 2|odd) },
			"hybrid":      func(s *spelling) { s.Generator[0] = 6 | odd },
		} {
			s := spell(curve)
			change(s)
			if got, err := ParsePrivateKey(s.sec1(k)); err != nil || !k.priv.Equal(got) {
				t.Errorf("%s, %s: the wrong private key, or %v", name, how, err)
			}
			if got, err := ParsePublicKey(s.spki(k)); err != nil || !k.pub.Equal(got) {
				t.Errorf("%s, %s: the wrong public key, or %v", name, how, err)
			}
		}
		two := big.NewInt(2)
		for _, change := range []func(*spelling){
			func(s *spelling) { s.Field.Prime = new(big.Int).Add(s.Field.Prime, two) },
			func(s *spelling) { s.Equation.A[5] ^= 1 },
			func(s *spelling) { s.Equation.B[5] ^= 1 },
			func(s *spelling) { s.Equation.B = append([]byte{1}, s.Equation.B...) },
			func(s *spelling) { s.Equation.B = nil },
			func(s *spelling) { s.Generator[5] ^= 1 },
			func(s *spelling) { s.Generator[len(s.Generator)-1] ^= 2 },
			func(s *spelling) { s.Generator = nil },
			func(s *spelling) { compress(s, 3^odd) },
			func(s *spelling) { s.Generator[0] = 7 ^ odd },
			func(s *spelling) { s.Order = new(big.Int).Add(s.Order, two) },
			func(s *spelling) { s.Cofactor = 2 },
		} {
			s := spell(curve)
			change(s)
			refusal(t, "not those of a NIST curve")(ParsePrivateKey(s.sec1(k)))
			refusal(t, "not those of a NIST curve")(ParsePublicKey(s.spki(k)))
		}
	}
}

func TestCurveInItsOwnBlock(t *testing.T) {
	k := sample(t, "P-256")
	key := blockText("EC PRIVATE KEY", must(asn1.Marshal([]any{1, must(k.std.(*ecdsa.PrivateKey).Bytes())})))
	refusal(t, "does not name its curve")(ParsePrivateKey([]byte(key)))
	for _, parameters := range []any{*spell(elliptic.P256()), asn1.ObjectIdentifier{1, 2, 840, 10045, 3, 1, 7}} {
		file := blockText("EC PARAMETERS", must(asn1.Marshal(parameters))) + key
		if got, err := ParsePrivateKey([]byte(file)); err != nil || !k.priv.Equal(got) {
			t.Errorf("%T: the wrong key, or %v", parameters, err)
		}
	}
}

func TestOpenSSLSpellsOutCurves(t *testing.T) {
	for _, name := range []string{"P-224", "P-256", "P-384", "P-521"} {
		inWorkshop(t, name, func(w workshop) {
			k := sample(w, name)
			w.save("named", stdPKCS8(w, k))
			sec1 := w.run("openssl ec -in named -param_enc explicit")
			w.save("key", sec1)
			w.holdsPrivate("SEC 1", slices.Concat(w.run("openssl ecparam -param_enc explicit -name "+name), sec1), k.priv)
			w.holdsPrivate("PKCS #8", w.run("openssl pkey -in key"), k.priv)
			w.holdsPublic("SPKI", w.run("openssl pkey -in key -pubout -ec_conv_form compressed"), k.pub)
			cert := w.run("openssl x509 -new -subj /CN=leaf -key key")
			if !bytes.Contains([]byte(blockBody(string(cert))), k.std.(*ecdsa.PrivateKey).Params().N.Bytes()) {
				w.Error("the certificate names its curve")
			}
			w.holdsPublic("a certificate", cert, k.pub)
		})
	}
	inWorkshop(t, "others", func(w workshop) {
		curves := map[string]string{"sect233k1": "binary field", "secp224k1": "not those of a NIST curve"}
		for _, known := range foreignGenerators {
			curves[known.name] = known.name
		}
		for name, want := range curves {
			w.refuses(w.run("openssl ecparam -genkey -param_enc explicit -name "+name), want)
		}
	})
}
