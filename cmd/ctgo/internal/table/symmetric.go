package table

import "github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"

// The standard library has its own copy of x/crypto's ChaCha20, for TLS, HPKE and QUIC.
var symmetric = join(aes, hashes, macs, chaCha, fipsOnly)

var aes = edit.Set{
	Imports: []edit.Import{
		// Expanding a key.
		{Of: fips + "aes", In: []string{"crypto/aes", "crypto/hpke"}, Ours: glue + "aes", Uses: []string{
			"func New([]byte) (*Block, error)",
		}},
		// CTR and CBC.
		{Of: fips + "aes", In: []string{"crypto/cipher", "crypto/tls"}, Ours: glue + "modes", Uses: []string{
			"type Block",
			"type CTR",
			"func NewCTR(*Block, []byte) *CTR",
			"func NewCBCEncrypter(*Block, [BlockSize]byte) *CBCEncrypter",
			"func NewCBCDecrypter(*Block, [BlockSize]byte) *CBCDecrypter",
		}},
		// GCM, and GHASH for GCM over another cipher.
		{Of: fips + "aes/gcm", In: []string{"crypto/cipher", "crypto/tls", "crypto/hpke"}, Ours: glue + "modes", Uses: []string{
			"type GCM",
			"func New(*aes.Block, int, int) (*GCM, error)",
			"func NewGCMForTLS12(*aes.Block) (*GCMWithCounterNonce, error)",
			"func NewGCMForTLS13(*aes.Block) (*GCMWithXORCounterNonce, error)",
			"func NewGCMForHPKE(*aes.Block) (*GCMWithXORCounterNonce, error)",
			"func SealWithRandomNonce(*GCM, []byte, []byte, []byte, []byte)",
			"func GHASH(*[16]byte, ...[]byte) []byte",
		}},
	},
}

// Our hash packages have the API of Go's, so only SHA-3 needs glue.
var hashes = edit.Set{
	Imports: []edit.Import{
		{Of: fips + "sha256", In: []string{"crypto/sha256"}, Ours: Module + "/hash/sha256", Uses: []string{
			"func New() *Digest",
			"func New224() *Digest",
		}},
		{Of: fips + "sha512", In: []string{"crypto/sha512"}, Ours: Module + "/hash/sha512", Uses: []string{
			"func New() *Digest",
			"func New384() *Digest",
			"func New512_224() *Digest",
			"func New512_256() *Digest",
		}},
		{Of: fips + "sha3", In: []string{"crypto/sha3", "crypto/internal/fips140hash"}, Ours: glue + "sha3", Uses: []string{
			"type Digest",
			"func New224() *Digest",
			"func New256() *Digest",
			"func New384() *Digest",
			"func New512() *Digest",
			"type SHAKE",
			"func NewShake128() *SHAKE",
			"func NewShake256() *SHAKE",
			"func NewCShake128([]byte, []byte) *SHAKE",
			"func NewCShake256([]byte, []byte) *SHAKE",
		}},
	},
	Funcs: []edit.Func{
		// SHA-1 has no internal package.
		{In: "crypto/sha1", Signature: "func New() hash.Hash", Ours: Module + "/hash/sha1", Do: "return ours.New()"},

		// The digest of a whole message needs no state.
		sum("sha1", "Sum", "Size"),
		sum("sha256", "Sum224", "Size224"),
		sum("sha256", "Sum256", "Size"),
		sum("sha512", "Sum384", "Size384"),
		sum("sha512", "Sum512", "Size"),
		sum("sha512", "Sum512_224", "Size224"),
		sum("sha512", "Sum512_256", "Size256"),
		sum("sha3", "Sum224", "28"),
		sum("sha3", "Sum256", "32"),
		sum("sha3", "Sum384", "48"),
		sum("sha3", "Sum512", "64"),
	},
}

// sum makes a function of crypto/pkg return what its namesake in our hash/pkg does.
func sum(pkg, name, size string) edit.Func {
	return edit.Func{In: "crypto/" + pkg, Signature: "func " + name + "([]byte) [" + size + "]byte",
		Ours: Module + "/hash/" + pkg, Do: "return ours." + name + "($1)"}
}

// HMAC, and what is built on it. TLS 1.2's PRF and TLS 1.3's key schedule call these.
var macs = edit.Set{Imports: []edit.Import{
	{Of: fips + "hmac", In: []string{"crypto/hmac", fips + "tls12"}, Ours: glue + "hmac", Uses: []string{
		"func New(func() H, []byte) *HMAC",
	}},
	{Of: fips + "hkdf", In: []string{"crypto/hkdf", fips + "tls13"}, Ours: glue + "hkdf", Uses: []string{
		"func Extract(func() H, []byte, []byte) []byte",
		"func Expand(func() H, []byte, string, int) []byte",
		"func Key(func() H, []byte, []byte, string, int) []byte",
	}},
	{Of: fips + "pbkdf2", In: []string{"crypto/pbkdf2"}, Ours: glue + "pbkdf2", Uses: []string{
		"func Key(func() Hash, string, []byte, int, int) ([]byte, error)",
	}},
}}

// Only FIPS 140 mode, which is refused, still reaches Go's SHA-2 for a checksum and its AES
// for a generator. These edits let the linker drop them.
var fipsOnly = edit.Set{Funcs: []edit.Func{
	{In: fips + "check", Signature: "func init()", Do: "return"},
	{In: fips + "aes", Signature: "func New([]byte) (*Block, error)", Do: noAES},
	{In: fips + "aes", Signature: "func (*Block) Encrypt([]byte, []byte)", Do: noAES},
	{In: fips + "aes", Signature: "func (*Block) Decrypt([]byte, []byte)", Do: noAES},
	{In: fips + "aes", Signature: "func (*CTR) XORKeyStreamAt([]byte, []byte, uint64)", Do: noAES},
}}

const noAES = `panic("ctgo: Go's own AES was called")`
