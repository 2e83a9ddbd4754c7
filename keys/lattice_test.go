package keys

import (
	"bytes"
	"crypto"
	"crypto/hpke"
	stdmlkem "crypto/mlkem"
	"encoding/asn1"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

var (
	mlkemNames   = []string{"ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"}
	mldsaNames   = []string{"ML-DSA-44", "ML-DSA-65", "ML-DSA-87"}
	latticeNames = slices.Concat(mlkemNames, mldsaNames)
)

// A latticeParts is a key of latticeNames, taken apart.
type latticeParts struct {
	algorithm          der.Value
	seed, long, public []byte
}

func partsOf(k sampleKey) latticeParts {
	alg := latticeAlgorithm(k.name)
	seed := k.priv.(interface{ Bytes() []byte }).Bytes()
	return latticeParts{alg.value(), seed, alg.lattice.longKey(seed), k.pub.(interface{ Bytes() []byte }).Bytes()}
}

func octets(b []byte) der.Value { return der.Primitive(der.OctetString, b) }

func seedForm(seed []byte) []byte { return der.Primitive(der.Primitive0, seed).Marshal() }

func bothForm(seed, long []byte) []byte {
	return der.Nest(der.Sequence, octets(seed), octets(long)).Marshal()
}

// pkcs8 is of version 2 if there is a public key.
func (p latticeParts) pkcs8(private []byte, public ...der.Value) []byte {
	fields := []der.Value{der.Unsigned([]byte{byte(len(public))}), p.algorithm, octets(private)}
	return der.Nest(der.Sequence, append(fields, public...)...).Marshal()
}

func (p latticeParts) spki(public []byte) []byte {
	return der.Nest(der.Sequence, p.algorithm, der.Bits(public)).Marshal()
}

func storedPublic(b []byte) der.Value { return der.Primitive(der.Primitive1, append([]byte{0}, b...)) }

func eachLattice(t *testing.T, names []string, test func(*testing.T, sampleKey, latticeParts)) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			k := sample(t, name)
			test(t, k, partsOf(k))
		})
	}
}

func TestLatticeFilesAreWritten(t *testing.T) {
	arcs := map[string][]int{
		"ML-DSA-44": {3, 17}, "ML-DSA-65": {3, 18}, "ML-DSA-87": {3, 19},
		"ML-KEM-512": {4, 1}, "ML-KEM-768": {4, 2}, "ML-KEM-1024": {4, 3},
	}
	eachLattice(t, latticeNames, func(t *testing.T, k sampleKey, p latticeParts) {
		alg := []asn1.ObjectIdentifier{append([]int{2, 16, 840, 1, 101, 3, 4}, arcs[k.name]...)}
		private := must(asn1.Marshal([]any{0, alg, append([]byte{0x80, byte(len(p.seed))}, p.seed...)}))
		public := must(asn1.Marshal([]any{alg, asn1.BitString{Bytes: p.public, BitLength: 8 * len(p.public)}}))
		if string(must(MarshalPKCS8PrivateKeyPEM(k.priv))) != blockText("PRIVATE KEY", private) {
			t.Error("PKCS #8 differs")
		}
		k.priv.Wipe()
		if string(must(MarshalPKIXPublicKeyPEM(k.priv.Public()))) != blockText("PUBLIC KEY", public) {
			t.Error("SPKI differs")
		}
	})
}

func TestLatticeFilesOpen(t *testing.T) {
	eachLattice(t, latticeNames, func(t *testing.T, k sampleKey, p latticeParts) {
		w := workshop{T: t}
		public := blockText("PUBLIC KEY", p.spki(p.public))
		w.holdsPublic("DER", p.spki(p.public), k.pub)
		w.holdsPublic("PEM", []byte(public), k.pub)
		for form, private := range map[string][]byte{"seed": seedForm(p.seed), "both": bothForm(p.seed, p.long)} {
			file := p.pkcs8(private)
			w.holdsPrivate(form, file, k.priv)
			w.holdsPrivate(form+", version 2", p.pkcs8(private, storedPublic(p.public)), k.priv)
			w.holdsPrivate(form+", with its public half", []byte(blockText("PRIVATE KEY", file)+public), k.priv)
			w.holdsEncrypted(form, encryptedWith(toolPassphrase, file, 1), k.priv)
			w.holdsPrivate(form+", in bare base64", []byte(base64.StdEncoding.EncodeToString(file)), k.priv)
		}
	})
}

func TestBadLatticePrivateKeys(t *testing.T) {
	eachLattice(t, latticeNames, func(t *testing.T, k sampleKey, p latticeParts) {
		other := partsOf(otherSample(t, k.name))
		refuses := func(want string, files ...[]byte) {
			t.Helper()
			for _, file := range files {
				for _, file := range [][]byte{file, encryptedDER(file, 1)} {
					key, err := ParsePrivateKeyWithPassphrase(file, []byte("secret"))
					refusal(t, want)(key, err)
					if text := fmt.Sprint(err); strings.Contains(text, fmt.Sprintf("%x", p.seed[:4])) || strings.Contains(text, string(p.seed[:4])) {
						t.Errorf("the error quotes the key: %v", err)
					}
				}
			}
		}
		refuses("no seed", p.pkcs8(octets(p.long).Marshal()), p.pkcs8(p.long), p.pkcs8(octets(slices.Concat(p.long, p.public)).Marshal()))
		refuses("without the tag", p.pkcs8(p.seed), p.pkcs8(seedForm(p.seed[2:])))
		for _, seed := range [][]byte{nil, p.seed[1:], append(slices.Clone(p.seed), 0)} {
			refuses(fmt.Sprintf("its seed has %d bytes, want %d", len(seed), len(p.seed)), p.pkcs8(seedForm(seed)), p.pkcs8(bothForm(seed, p.long)))
		}
		for _, long := range [][]byte{nil, p.long[1:], append(slices.Clone(p.long), 0)} {
			refuses(fmt.Sprintf("its expanded key has %d bytes, want %d", len(long), len(p.long)), p.pkcs8(bothForm(p.seed, long)))
		}
		refuses("malformed "+k.name, p.pkcs8(nil), p.pkcs8(octets(p.seed).Marshal()), p.pkcs8(append(seedForm(p.seed), 0)),
			p.pkcs8(append(bothForm(p.seed, p.long), 0)), p.pkcs8(der.Nest(der.Sequence, octets(p.seed)).Marshal()),
			p.pkcs8(der.Nest(der.Sequence, octets(p.seed), octets(p.long), octets(nil)).Marshal()),
			p.pkcs8(der.Nest(der.Constructed0, octets(p.seed)).Marshal()))

		// Each part of a long key starts on a multiple of 32 bytes.
		step := 32
		if testing.Short() {
			step = 512
		}
		for i := len(p.long) - 1; i >= 0; i -= step {
			long := slices.Clone(p.long)
			long[i] ^= 1
			refusal(t, "does not match its seed")(ParsePrivateKey(p.pkcs8(bothForm(p.seed, long))))
		}
		seed := slices.Clone(p.seed)
		seed[len(seed)-1] ^= 1 // ML-KEM's z, which the public key does not depend on
		refuses("does not match its seed", p.pkcs8(bothForm(seed, p.long)), p.pkcs8(bothForm(p.seed, other.long)))
		refuses("stored with the private key", p.pkcs8(seedForm(p.seed), storedPublic(other.public)), p.pkcs8(seedForm(p.seed), storedPublic(nil)))

		text := blockText("PRIVATE KEY", p.pkcs8(seedForm(p.seed)))
		refusal(t, "does not match")(ParsePrivateKey([]byte(text + blockText("PUBLIC KEY", p.spki(other.public)))))
		refusal(t, "two different")(ParsePrivateKey([]byte(text + blockText("PRIVATE KEY", p.pkcs8(seedForm(seed))))))
	})
}

func TestBadLatticePublicKeys(t *testing.T) {
	eachLattice(t, latticeNames, func(t *testing.T, k sampleKey, p latticeParts) {
		for _, public := range [][]byte{nil, p.public[1:], append(slices.Clone(p.public), 0)} {
			refusal(t, fmt.Sprint(len(p.public)))(ParsePublicKey(p.spki(public)))
		}
		if slices.Contains(mlkemNames, k.name) {
			public := slices.Clone(p.public)
			public[0], public[1] = 0x00, 0x0d // q − 1
			must(ParsePublicKey(p.spki(public)))
			public[0]++
			refusal(t, "coefficient")(ParsePublicKey(p.spki(public)))
		}
	})
}

func TestLatticeParametersAreRefused(t *testing.T) {
	eachLattice(t, latticeNames, func(t *testing.T, k sampleKey, p latticeParts) {
		p.algorithm = der.Nest(der.Sequence, latticeAlgorithm(k.name).id.Value(), der.Nest(der.Null))
		refusal(t, k.name+" takes no parameters")(ParsePrivateKey(p.pkcs8(seedForm(p.seed))))
		refusal(t, k.name+" takes no parameters")(ParsePublicKey(p.spki(p.public)))
	})
}

func TestUnusableLatticeKeys(t *testing.T) {
	bad := map[string][]PrivateKey{"uninitialised": {
		(*mldsa.PrivateKey)(nil), (*mlkem.DecapsulationKey512)(nil), (*mlkem.DecapsulationKey768)(nil), (*mlkem.DecapsulationKey1024)(nil),
		new(mldsa.PrivateKey), new(mlkem.DecapsulationKey512), new(mlkem.DecapsulationKey768), new(mlkem.DecapsulationKey1024),
	}}
	for _, name := range latticeNames {
		key := sample(t, name).priv
		refusal(t, "its Public method")(MarshalPKIXPublicKey(key))
		key.Wipe()
		bad["wiped"] = append(bad["wiped"], key)
	}
	for cause, list := range bad {
		for _, key := range list {
			refusal(t, cause)(MarshalPKCS8PrivateKey(key))
			refusal(t, cause)(Signer(key))
			refusal(t, cause)(Decapsulator(key))
			refusal(t, cause)(VarTimeToStdPrivateKey(key))
		}
	}
	for _, pub := range []PublicKey{
		(*mldsa.PublicKey)(nil), (*mlkem.EncapsulationKey512)(nil), (*mlkem.EncapsulationKey768)(nil), (*mlkem.EncapsulationKey1024)(nil),
		new(mldsa.PublicKey), new(mlkem.EncapsulationKey512), new(mlkem.EncapsulationKey768), new(mlkem.EncapsulationKey1024),
	} {
		refusal(t, "uninitialised")(MarshalPKIXPublicKey(pub))
		refusal(t, "uninitialised")(ToStdPublicKey(pub))
	}
	for _, std := range []any{(*stdmlkem.DecapsulationKey768)(nil), (*stdmlkem.DecapsulationKey1024)(nil), new(stdmlkem.DecapsulationKey768), new(stdmlkem.DecapsulationKey1024)} {
		refusal(t, "uninitialised")(VarTimeFromStdPrivateKey(std))
	}
	for _, std := range []any{(*stdmlkem.EncapsulationKey768)(nil), (*stdmlkem.EncapsulationKey1024)(nil), new(stdmlkem.EncapsulationKey768), new(stdmlkem.EncapsulationKey1024)} {
		refusal(t, "uninitialised")(FromStdPublicKey(std))
		refusal(t, "FromStdPublicKey")(MarshalPKIXPublicKey(std))
	}

	small := sample(t, "ML-KEM-512")
	refusal(t, "lacks ML-KEM-512")(ToStdPublicKey(small.pub))
	refusal(t, "lacks ML-KEM-512")(VarTimeToStdPrivateKey(small.priv))
	refusal(t, "lacks ML-KEM-512")(Decapsulator(small.priv))
	refusal(t, "ML-KEM key, which cannot sign")(Signer(small.priv))
	refusal(t, "only an ML-KEM key")(Decapsulator(sample(t, "ML-DSA-44").priv))
}

func TestMLKEMAgreesWithGo(t *testing.T) {
	eachLattice(t, mlkemNames[1:], func(t *testing.T, k sampleKey, p latticeParts) {
		std, pub := must(VarTimeToStdPrivateKey(k.priv)).(crypto.Decapsulator), must(ToStdPublicKey(k.pub)).(crypto.Encapsulator)
		if !bytes.Equal(std.Encapsulator().Bytes(), p.public) || !bytes.Equal(pub.Bytes(), p.public) {
			t.Error("Go has another public key")
		}
		if !k.priv.Equal(must(VarTimeFromStdPrivateKey(std))) || !k.pub.Equal(must(FromStdPublicKey(pub))) {
			t.Error("a key changes on its way back")
		}

		refusal(t, "unsupported key type")(ssh.NewPublicKey(pub))

		decapsulator := must(Decapsulator(k.priv))
		sealed := must(hpke.Seal(must(hpke.NewMLKEMPublicKey(pub)), hpke.HKDFSHA256(), hpke.AES128GCM(), nil, []byte(k.name)))
		recipient := must(hpke.NewMLKEMPrivateKey(decapsulator))
		if got := must(hpke.Open(recipient, hpke.HKDFSHA256(), hpke.AES128GCM(), nil, sealed)); string(got) != k.name {
			t.Errorf("opened %q", got)
		}
		refusal(t, "MarshalPKCS8PrivateKeyPEM")(json.Marshal(decapsulator))
		k.priv.Wipe()
		refusal(t, "wiped")(hpke.Open(recipient, hpke.HKDFSHA256(), hpke.AES128GCM(), nil, sealed))
	})
}
