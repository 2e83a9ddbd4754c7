package table

import "github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"

// Most edits of x/crypto take over the lowest function that is Go on every target, so its
// types and checks stay. NaCl, Argon2's hashing and SSH's ciphers are built on these, and
// curve25519 on crypto/ecdh.
var extended = join(chaCha, poly1305, salsa20, blake2)

var chaCha = edit.Set{Funcs: []edit.Func{
	// The keystream.
	{In: XCrypto + "/chacha20", Signature: "func (*Cipher) xorKeyStreamBlocks([]byte, []byte)", Ours: glue + "chacha20", Do: chaChaBlocks},
	{In: XCrypto + "/chacha20", Signature: "func (*Cipher) xorKeyStreamBlocksGeneric([]byte, []byte)", Ours: glue + "chacha20", Do: chaChaBlocks},
	{In: XCrypto + "/chacha20", Signature: "func HChaCha20([]byte, []byte) ([]byte, error)",
		Ours: glue + "chacha20", Do: "return ours.HChaCha20(make([]byte, KeySize), $1, $2)"},

	// The AEADs, whole.
	{In: XCrypto + "/chacha20poly1305", Signature: "func New([]byte) (cipher.AEAD, error)", Ours: glue + "chacha20poly1305", Do: "return ours.New($1)"},
	{In: XCrypto + "/chacha20poly1305", Signature: "func NewX([]byte) (cipher.AEAD, error)", Ours: glue + "chacha20poly1305", Do: "return ours.NewX($1)"},
}}

const chaChaBlocks = "ours.Blocks($1, $2, &$0.key, &$0.nonce, &$0.counter); return"

// A mac has its own Write where there is assembly, and elsewhere macGeneric's.
var poly1305 = edit.Set{Funcs: []edit.Func{
	{In: XCrypto + "/internal/poly1305", Signature: "func (*mac) Write([]byte) (int, error)", Ours: glue + "poly1305", Do: polyWrite},
	{In: XCrypto + "/internal/poly1305", Signature: "func (*macGeneric) Write([]byte) (int, error)", Ours: glue + "poly1305", Do: polyWrite},
	{In: XCrypto + "/internal/poly1305", Signature: "func (*MAC) Sum([]byte) []byte",
		Ours: glue + "poly1305", Do: "$0.finalized = true; return ours.Sum($1, &$0.h, &$0.r, &$0.s, $0.buffer[:$0.offset])"},
	{In: XCrypto + "/internal/poly1305", Signature: "func (*MAC) Verify([]byte) bool",
		Do: "return subtle.ConstantTimeCompare($0.Sum(make([]byte, 0, TagSize)), $1) == 1"},
}}

const polyWrite = "$0.offset = ours.Write(&$0.h, &$0.r, $0.buffer[:$0.offset], $1); return len($1), nil"

var salsa20 = edit.Set{Funcs: []edit.Func{
	{In: XCrypto + "/salsa20/salsa", Signature: "func XORKeyStream([]byte, []byte, *[16]byte, *[32]byte)",
		Ours: glue + "salsa", Do: "ours.XORKeyStream($1, $2, $3, $4); return"},
	// With a constant that is not Salsa20's, this stays x/crypto's.
	{In: XCrypto + "/salsa20/salsa", Signature: "func HSalsa20(*[32]byte, *[16]byte, *[32]byte, *[16]byte)",
		Ours: glue + "salsa", Do: "if ours.HSalsa20($1, $2, $3, $4) { return }"},
}}

var blake2 = edit.Set{Funcs: []edit.Func{
	{In: XCrypto + "/blake2b", Signature: "func hashBlocks(*[8]uint64, *[2]uint64, uint64, []byte)", Ours: glue + "blake2", Do: "ours.B($1, $2, $3, $4); return"},
	{In: XCrypto + "/blake2s", Signature: "func hashBlocks(*[8]uint32, *[2]uint32, uint32, []byte)", Ours: glue + "blake2", Do: "ours.S($1, $2, $3, $4); return"},
}}
