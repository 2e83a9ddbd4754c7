package main

import "github.com/ctcrypto/ctcrypto/ctlint/internal/plant"

// goSites are a sample of the functions that get a secret in every build. Nothing is
// annotated for the test: the secret has to arrive the way it does in the library.
// An exported function that takes a key is a site without being listed.
var goSites = [][3]string{ // package, function, secret
	{"aesct", "NewCipher", "key[0]"},
	{"aesct", "schedule.encryptGo", "s.keys[1][0]"},
	{"aesct", "copyTag", "tag[15]"},
	{"aesct", "state.subBytes", "s[0]"},
	{"aesct", "referenceGCM.gctr", "src[0]"},
	{"aesct/internal/fixslice", "subWord", "w"},
	{"aesct/internal/fixslice", "arrange", "w[3]"},
	{"aesct/internal/fixslice", "state.invSubBytes", "s[5]"},
	{"aesct/internal/fixslice", "Key.encrypt", "k.round[2][0]"},
	{"aesct", "ctrCounter.add", "c.lo"},
	{"aesct", "gcmSIV.crypt", "s.tag[0]"},
	{"chacha20", "Cipher.XORKeyStream", "c.key[3].Get()"},
	{"chacha20", "hChaCha20", "key[4]"},
	{"chacha20/chacha20poly1305", "hiddenKey.crypt", "m.src[0]"},
	{"chacha20/chacha20poly1305", "message.twoPasses", "key[0]"},
	{"chacha20/chacha20poly1305", "message.finish", "mac.R[0]"},
	{"chacha20/internal/chacha", "quarterRound", "b"},
	{"chacha20/internal/chacha", "xorPair", "second"},
	{"chacha20/internal/chacha", "XORChunk", "key[0]"},
	{"chacha20/openssh", "keystream.tag", "encrypted[0]"},
	{"curves/ecdsa", "Curve.hedge", "d[0]"},
	{"curves/internal/curve25519", "X25519", "scalar[0]"},
	{"curves/internal/digits", "Signed", "k[0]"},
	{"curves/internal/p256", "accumulator.lookUp", "*digit"},
	{"curves/internal/p521", "accumulator.lookUpBase", "*digit"},
	{"estream/hc", "scan", "index"},
	{"estream/salsa20", "permute", "in[1]"},
	{"field/p256", "Element.Multiply", "x.Bytes()[0]"},
	{"ghashct", "Hash.write", "p[0]"},
	{"internal/hashes/keccak", "State.permute", "s[0]"},
	{"internal/hashes/keccak", "Batch.ready", "b.origin.shared[0]"},
	{"internal/hashes/md", "sha1Unrolled", "p[0]"},
	{"internal/hashes/md", "Compressor.Blocks", "s.h64[0]"},
	{"hash/hmac", "New", "key[0]"},
	{"rsa/internal/bignum", "Nat.window", "x[0]"},
	{"rsa/internal/bignum", "topDivisor.quotient", "u1"},
	{"internal/ct", "Less", "a"},
	{"internal/ct", "EqualTag", "tag[0]"},
	{"internal/ghash", "mulX", "a.hi"},
	{"internal/ghash", "joinPair", "m"},
	{"internal/ghash", "Key.Absorb", "y[0]"},
	{"internal/lattice/kem", "EncapsulationKey.combine", "s[0][0]"},
	{"internal/lattice/kem", "EncapsulationKey.encrypt", "m[0]"},
	{"internal/lattice/kem", "EncapsulationKey.encryptsTo", "n[0][0]"},
	{"internal/poly", "State.Finish", "s.H[2]"},
	{"internal/poly", "wide.add", "b.lo"},
	{"internal/poly", "blocks64", "m[0]"},
	{"poly1305", "matches", "tag[0]"},
	{"poly1305", "MAC.finish", "h.pending[0].Get()"},
	{"rsa", "findPKCS1Message", "em[0]"},
	{"rsa", "material.expCRT", "x[0]"},
	{"rsa", "oaep.decode", "em[0]"},
	{"rsa", "oddDivisor.divides", "x"},
	{"rsa", "primeTest.round", "base[0]"},
}

// goRoutes take the secret from the byte in to the byte v.
var goRoutes = []plant.Route{
	direct,
	{Name: "through a field", Code: "var a struct{ n, x byte }; a.x = in; b := a; v := b.x; LEAK"},
	{Name: "through an alias", Code: "var v byte; p := &v; q := &p; **q = in; LEAK"},
	{Name: "through a shared array", Code: "a := make([]byte, 1); _ = append(a[:0], in); v := a[0]; LEAK"},
	{Name: "through copy", Code: "var a [2]byte; copy(a[1:], []byte{in}); v := a[1]; LEAK"},
	{Name: "through a string", Code: "v := string([]byte{in})[0]; LEAK"},
	{Name: "through a map", Code: "for _, v := range map[int]byte{0: in} { LEAK }"},
	{Name: "through a channel", Code: "c := make(chan byte); go func() { c <- in }(); v := <-c; LEAK"},
	{Name: "through a type switch", Code: "switch v := any(in).(type) { case byte: LEAK }"},
	{Name: "round a loop", Code: "var v, next byte; for range 3 { LEAK; v, next = next, in }"},
	{Name: "into a deferred closure", Code: "var v byte; defer func() { LEAK }(); v = in"},
	{Name: "through an iterator", Code: "for v := range «slices».Values([]byte{in}) { LEAK }"},
	{Name: "through a carry", Code: "_, c := «math/bits».Add64(uint64(in), 1<<64-2, 0); v := byte(c); LEAK"},
	{Name: "through unsafe", Code: "w := uint32(in); v := *(*byte)(«unsafe».Pointer(&w)); LEAK"},
	{
		Name: "through a global", Code: "planted# = in",
		Decls: "var planted# byte; func Planted#() { v := planted#; LEAK }",
	},
	{
		Name: "through a generic function", Code: "v := planted#(in); LEAK",
		Decls: "func planted#[T any](x T) (y T) { y = x; return }",
	},
	{
		Name: "down a recursion", Code: "planted#(2, 0, in)",
		Decls: "func planted#(n int, v, next byte) { if n > 0 { planted#(n-1, next, 0) }; LEAK }",
	},
	{
		Name: "into an interface's method", Code: "var i interface{ use(byte) } = planted#{}; i.use(in)",
		Decls: "type planted# struct{}; func (planted#) use(v byte) { LEAK }",
	},
	{
		Name: "into a method value", Code: "f := planted#{in}.use; f()",
		Decls: "type planted# struct{ x byte }; func (p planted#) use() { v := p.x; LEAK }",
	},
}

var direct = plant.Route{Name: "directly", Code: "v := in; LEAK"}

// goLeaks give away the byte v.
var goLeaks = []plant.Leak{
	{Rule: "branch", Name: "conditional reduction", Code: "if v&0x80 != 0 { v ^= 0x1b }"},
	{Rule: "branch", Name: "loop bound", Code: "for i := byte(0); i < v; i++ { _ = i }"},
	{Rule: "branch", Name: "range count", Code: "for i := range v { _ = i }"},
	{Rule: "branch", Name: "switch", Code: "!switch v & 3 {\ncase 1:\nv++\n}"},
	{Rule: "branch", Name: "short circuit", Code: "_ = v > 9 && v < 16"},
	{Rule: "branch", Name: "min", Code: "_ = min(v, 16)"},
	{Rule: "index", Name: "table look-up", Code: "sbox := [256]byte{0x63, 0x7c}; _ = sbox[v]"},
	{Rule: "index", Name: "table store", Code: "var seen [16]bool; seen[v>>4] = true"},
	{Rule: "index", Name: "padding length", Code: "var block [256]byte; _ = block[:v]"},
	{Rule: "index", Name: "map key", Code: "_ = map[byte]int{1: 2}[v]"},
	{Rule: "index", Name: "allocation", Code: "_ = make([]byte, v)"},
	{Rule: "index", Name: "pointer arithmetic", Code: "_ = *(*byte)(«unsafe».Add(«unsafe».Pointer(new([256]byte)), v))"},
	{Rule: "arith", Name: "division", Code: "_ = 255 / (v | 1)"},
	{Rule: "arith", Name: "remainder", Code: "_ = v % 5"},
	{Rule: "arith", Name: "wide division", Code: "_, _ = «math/bits».Div64(0, uint64(v), 3329)"},
	{Rule: "arith", Name: "shift count", Code: "_ = uint64(1) << v"},
	{Rule: "arith", Name: "rotation count", Code: "_ = «math/bits».RotateLeft32(1, int(v))"},
	{Rule: "arith", Name: "floating point", Code: "_ = float64(v) * 0.3"},
	{Rule: "arith", Name: "bit length", Code: "_ = «math/bits».Len8(v)"},
	{Rule: "compare", Name: "== on tags", Code: "_ = [16]byte{v} == [16]byte{1}"},
	{Rule: "compare", Name: "== on structs", Code: "type pair struct{ lo, hi byte }; _ = pair{v, 0} == pair{}"},
	{Rule: "compare", Name: "== on interfaces", Code: "_ = any(v) == any(byte(1))"},
	{Rule: "compare", Name: "ordering of strings", Code: `_ = string([]byte{v, v}) < "ab"`},
	{Rule: "compare", Name: "decoding of runes", Code: "_ = []rune(string([]byte{v}))"},
	{Rule: "call", Name: "bytes.Equal", Code: "_ = «bytes».Equal([]byte{v}, []byte{1})"},
	{Rule: "call", Name: "math/big", Code: "_ = new(«math/big».Int).SetBytes([]byte{v})"},
	{Rule: "call", Name: "hex", Code: "_ = «encoding/hex».EncodeToString([]byte{v})"},
	{Rule: "call", Name: "fmt", Code: `_ = «fmt».Errorf("bad byte %d", v)`},
	{Rule: "call", Name: "strconv", Code: "_ = «strconv».Itoa(int(v))"},
	{Rule: "directive", Name: "declassify with no reason", Code: "_ = v //ct:declassify"},
	{Rule: "directive", Name: "declassify of nothing", Code: "!n := len([]byte{v}) //ct:declassify a length\n_ = n"},
	{Rule: "directive", Name: "misspelt directive", Code: "_ = v //ct:declasify a verdict"},
	{Rule: "directive", Name: "directive after a space", Code: "_ = v // ct:declassify a verdict"},
}

// publicFields are fields that the library marks //ct:public, each with a
// function that sees both the field and a secret.
var publicFields = [][4]string{ // package, function, secret, field
	{"aesct", "schedule.expand", "key[0]", "s.rounds"},
	{"aesct", "gcm.Seal", "plaintext[0]", "g.tagSize"},
	{"aesct", "gcm.Open", "ciphertext[0]", "g.nonceSize"},
}

// publicLeaks store the byte v in an int field.
func publicLeaks(field string) []plant.Leak {
	return []plant.Leak{
		{Rule: "public", Name: "store to " + field, Code: field + " = int(v)"},
		{Rule: "public", Name: "update of " + field, Code: field + " ^= int(v & 1)"},
		{Rule: "public", Name: "store through a pointer to " + field, Code: "p := &" + field + "; *p = int(v)"},
	}
}
