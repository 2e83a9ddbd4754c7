package table

import "github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"

var publicKey = join(randomness, curves, lattices, rsa)

// Go's generator lends the glue its own source, and the system's.
var randomness = edit.Set{Funcs: []edit.Func{
	{In: fips + "drbg", Signature: "func init()", Ours: "crypto/internal/sysrand", Do: "system := ours.Read"},
	{In: fips + "drbg", Signature: "func init()", Ours: glue + "entropy", Do: "ours.Default, ours.System = Read, system"},
}}

var curves = edit.Set{
	Imports: []edit.Import{
		// The NIST curves' points, which SSH's key exchange uses.
		{Of: fips + "nistec", In: []string{"crypto/ecdsa", "crypto/elliptic"}, Ours: glue + "nistec", Uses: []string{
			"type P224Point", "func NewP224Point() *P224Point",
			"type P256Point", "func NewP256Point() *P256Point",
			"type P384Point", "func NewP384Point() *P384Point",
			"type P521Point", "func NewP521Point() *P521Point",
		}},
		// ECDH on the NIST curves.
		{Of: fips + "ecdh", In: []string{"crypto/ecdh"}, Ours: glue + "ecdh", Uses: []string{
			"type PrivateKey", "type PublicKey",
			"func P256() *Curve[*nistec.P256Point]",
			"func P384() *Curve[*nistec.P384Point]",
			"func P521() *Curve[*nistec.P521Point]",
			"func GenerateKey(*Curve[P], io.Reader) (*PrivateKey, error)",
			"func NewPrivateKey(*Curve[P], []byte) (*PrivateKey, error)",
			"func NewPublicKey(*Curve[P], []byte) (*PublicKey, error)",
			"func ECDH(*Curve[P], *PrivateKey, *PublicKey) ([]byte, error)",
		}},
		// ECDSA on the NIST curves. A program's own elliptic.Curve stays Go's.
		{Of: fips + "ecdsa", In: []string{"crypto/ecdsa"}, Ours: glue + "ecdsa", Uses: []string{
			"type Curve", "type Point", "type PrivateKey", "type PublicKey", "type Signature",
			"func P224() *Curve[*nistec.P224Point]",
			"func P256() *Curve[*nistec.P256Point]",
			"func P384() *Curve[*nistec.P384Point]",
			"func P521() *Curve[*nistec.P521Point]",
			"func GenerateKey(*Curve[P], io.Reader) (*PrivateKey, error)",
			"func NewPrivateKey(*Curve[P], []byte, []byte) (*PrivateKey, error)",
			"func NewPublicKey(*Curve[P], []byte) (*PublicKey, error)",
			"func Sign(*Curve[P], func() H, *PrivateKey, io.Reader, []byte) (*Signature, error)",
			"func SignDeterministic(*Curve[P], func() H, *PrivateKey, []byte) (*Signature, error)",
			"func Verify(*Curve[P], *PublicKey, []byte, *Signature) error",
		}},
		// Ed25519, and its two variants.
		{Of: fips + "ed25519", In: []string{"crypto/ed25519"}, Ours: glue + "ed25519", Uses: []string{
			"type PrivateKey",
			"func GenerateKey() (*PrivateKey, error)",
			"func NewPrivateKey([]byte) (*PrivateKey, error)",
			"func NewPrivateKeyFromSeed([]byte) (*PrivateKey, error)",
			"func NewPublicKey([]byte) (*PublicKey, error)",
			"func Sign(*PrivateKey, []byte) []byte",
			"func SignCtx(*PrivateKey, []byte, string) ([]byte, error)",
			"func SignPH(*PrivateKey, []byte, string) ([]byte, error)",
			"func Verify(*PublicKey, []byte, []byte) error",
			"func VerifyCtx(*PublicKey, []byte, []byte, string) error",
			"func VerifyPH(*PublicKey, []byte, []byte, string) error",
		}},
	},
	// X25519, whose ladder is in the public package.
	Funcs: []edit.Func{
		{In: "crypto/ecdh", Signature: "func x25519ScalarMult([]byte, []byte, []byte)", Ours: glue + "ecdh", Do: "ours.X25519($1, $2, $3); return"},
	},
}

var lattices = edit.Set{Imports: []edit.Import{
	// ML-KEM.
	{Of: fips + "mlkem", In: []string{"crypto/mlkem", "crypto/mlkem/mlkemtest"}, Ours: glue + "mlkem", Uses: []string{
		"type DecapsulationKey768", "type EncapsulationKey768",
		"func GenerateKey768() (*DecapsulationKey768, error)",
		"func NewDecapsulationKey768([]byte) (*DecapsulationKey768, error)",
		"func NewEncapsulationKey768([]byte) (*EncapsulationKey768, error)",
		"type DecapsulationKey1024", "type EncapsulationKey1024",
		"func GenerateKey1024() (*DecapsulationKey1024, error)",
		"func NewDecapsulationKey1024([]byte) (*DecapsulationKey1024, error)",
		"func NewEncapsulationKey1024([]byte) (*EncapsulationKey1024, error)",
	}},
	// ML-DSA.
	{Of: fips + "mldsa", In: []string{"crypto/mldsa"}, Ours: glue + "mldsa", Uses: []string{
		"type PrivateKey", "type PublicKey",
		"func GenerateKey44() *PrivateKey",
		"func GenerateKey65() *PrivateKey",
		"func GenerateKey87() *PrivateKey",
		"func NewPrivateKey44([]byte) (*PrivateKey, error)",
		"func NewPrivateKey65([]byte) (*PrivateKey, error)",
		"func NewPrivateKey87([]byte) (*PrivateKey, error)",
		"func NewPublicKey44([]byte) (*PublicKey, error)",
		"func NewPublicKey65([]byte) (*PublicKey, error)",
		"func NewPublicKey87([]byte) (*PublicKey, error)",
		"func Sign(*PrivateKey, []byte, string) ([]byte, error)",
		"func SignDeterministic(*PrivateKey, []byte, string) ([]byte, error)",
		"func SignExternalMu(*PrivateKey, []byte) ([]byte, error)",
		"func SignExternalMuDeterministic(*PrivateKey, []byte) ([]byte, error)",
		"func Verify(*PublicKey, []byte, []byte, string) error",
	}},
}}

// RSA's two exponentiations, and its key generation. With a key or a size that we
// refuse, Go's function goes on.
var rsa = edit.Set{Funcs: []edit.Func{
	{In: fips + "rsa", Signature: "func encrypt(*PublicKey, []byte) ([]byte, error)", Ours: glue + "rsa",
		Do: "if out := ours.Public($1.N.Nat().Bytes($1.N), $1.E, $2); out != nil { return out, nil }"},
	{In: fips + "rsa", Signature: "func decrypt(*PrivateKey, []byte, bool) ([]byte, error)", Ours: glue + "rsa",
		Do: "if key := ours.KeyOf($1); key != nil { return key.Private($2, ErrDecryption) }"},
	{In: fips + "rsa", Signature: "func GenerateKey(io.Reader, int) (*PrivateKey, error)", Ours: glue + "rsa",
		Do: "if ours.Generates($2) { return ours.Generate($1, $2, NewPrivateKeyWithPrecomputation) }"},
	// Go would square its way to R² for each modulus, at every use of a public key. That
	// now waits until Go's arithmetic needs it.
	{In: fips + "bigmod", Signature: "func rr(*Modulus) *Nat", Do: "if $1.rr == nil { return new(Nat) }"},
	{In: fips + "bigmod", Signature: "func (*Nat) montgomeryRepresentation(*Modulus) *Nat", Do: "return $0.montgomeryMul($0, rr($1), $1)"},
}}
