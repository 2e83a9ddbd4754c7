package known

import "github.com/ctcrypto/ctcrypto/ctlint/internal/model"

// The rest of this module, such as cryptobyte and the table-driven ciphers, is
// analysed from its source.
const xcrypto = "golang.org/x/crypto/"

// Hashes and MACs.
func init() {
	def(xcrypto, `sha3.New224 sha3.New256 sha3.New384 sha3.New512 sha3.NewLegacyKeccak256
		sha3.NewLegacyKeccak512 md4.New ripemd160.New`, returns(digest))
	def(xcrypto, `sha3.Sum224 sha3.Sum256 sha3.Sum384 sha3.Sum512
		blake2b.Sum256 blake2b.Sum384 blake2b.Sum512 blake2s.Sum256`, computes(0))
	def(xcrypto, "blake2b.New256 blake2b.New384 blake2b.New512 blake2s.New128 blake2s.New256", computes(0), returns(digest))
	def(xcrypto, "blake2b.New", sized(0), computes(1), returns(digest))

	const shake = xcrypto + "sha3.ShakeHash"
	def(xcrypto, "sha3.NewShake128 sha3.NewShake256", returns(shake))
	def(xcrypto, "sha3.NewCShake128 sha3.NewCShake256", computes(0, 1), returns(shake))
	def(xcrypto, "sha3.ShakeSum128 sha3.ShakeSum256", gets(pointee(0), 1))
	def(on(shake), "Sum", sums)
	def(on(shake), "Size BlockSize", safe(0))
	for _, pkg := range []string{"blake2b.", "blake2s."} {
		def(xcrypto+pkg, "NewXOF", sized(0), computes(1), returns(xcrypto+pkg+"XOF"))
	}
	for _, xof := range []string{shake, xcrypto + "blake2b.XOF", xcrypto + "blake2s.XOF"} {
		def(on(xof), "Write", absorbs)
		def(on(xof), "Read", squeezes)
		def(on(xof), "Clone", computes(0), returns(xof))
		def(on(xof), "Reset", safe(0))
		defSavedState(xof)
	}

	const poly1305 = xcrypto + "poly1305."
	def(poly1305, "Sum", authenticates(pointee(0), 1, 2))
	def(poly1305, "Verify", verdict(0, 1, 2))
	def(poly1305, "New", authenticates(result(0), 0))
	def(on("*"+poly1305+"MAC"), "Write", absorbs)
	def(on("*"+poly1305+"MAC"), "Sum", sums)
	def(on("*"+poly1305+"MAC"), "Verify", verdict(0, 1))
	def(on("*"+poly1305+"MAC"), "Size", safe(0))
	def(xcrypto, "nacl/auth.Sum", authenticates(result(0), 0, 1))
	def(xcrypto, "nacl/auth.Verify", verdict(0, 1, 2))
}

// Key derivation. Scrypt, Argon2id and bcrypt index memory by the password by
// design, and no caller can cure that. Like that of PBKDF2, their results are
// password hashes, which may be stored.
func init() {
	const hkdf = xcrypto + "hkdf.reader"
	def(xcrypto, "hkdf.Extract", yieldsKey, hashesWith(0, 1, 2), computes(1, 2))
	def(xcrypto, "hkdf.Expand", hashesWith(0, 1, 2), computes(1, 2), returns(hkdf))
	def(xcrypto, "hkdf.New", hashesWith(0, 1, 2, 3), computes(1, 2, 3), returns(hkdf))
	defHidden(hkdf, "(io.Reader).Read", squeezes, creates(pointee(1), model.Key))
	def(xcrypto, "pbkdf2.Key", hashesWith(4, 0, 1), authenticates(result(0), 0, 1), sized(2, 3))
	def(xcrypto, "scrypt.Key argon2.Key argon2.IDKey", authenticates(result(0), 0, 1), sized(2, 3, 4, 5))
	def(xcrypto, "bcrypt.GenerateFromPassword", authenticates(result(0), 0), sized(1))
	def(xcrypto, "bcrypt.CompareHashAndPassword", safe(0, 1))
	def(xcrypto, "bcrypt.Cost", safe(0))
}

// Ciphers.
func init() {
	def(xcrypto, "chacha20poly1305.New chacha20poly1305.NewX", computes(0), returns(cipher+"AEAD"))
	def(xcrypto, "chacha20.NewUnauthenticatedCipher chacha20.HChaCha20", computes(0, 1))
	def(on("*"+xcrypto+"chacha20.Cipher"), "XORKeyStream", getsDeclared(pointee(1), 0, 2))
	def(on("*"+xcrypto+"chacha20.Cipher"), "SetCounter", safe(0), varies(1))
	def(xcrypto, "salsa20.XORKeyStream salsa20/salsa.XORKeyStream", getsDeclared(pointee(0), 1, 2, 3))
	def(xcrypto, "salsa20/salsa.HSalsa20", gets(pointee(0), 1, 2, 3))
	def(xcrypto, "salsa20/salsa.Core208", gets(pointee(0), 1))
	def(xcrypto, "xts.NewCipher", asks(0, "", 1), calls(answer, "Encrypt", buffer, buffer), calls(answer, "Decrypt", buffer, buffer), computes(1, buffer))
	def(on("*"+xcrypto+"xts.Cipher"), "Encrypt", safe(0, 1, 2, 3))
	def(on("*"+xcrypto+"xts.Cipher"), "Decrypt", getsDeclared(pointee(1), 0, 2, 3))
}

// Curve25519 and NaCl.
func init() {
	// X25519 makes a shared secret, or from the base point a public key.
	def(xcrypto, "curve25519.X25519", yieldsKey, computes(0, 1))
	special[specialCall{xcrypto + "curve25519.X25519", xcrypto + "curve25519.Basepoint"}] = harmless
	def(xcrypto, "curve25519.ScalarMult nacl/box.Precompute", creates(pointee(0), model.Key), gets(pointee(0), 1, 2))
	def(xcrypto, "curve25519.ScalarBaseMult ed25519.Sign", safe(0, 1))
	def(xcrypto, "ed25519.NewKeyFromSeed", yieldsKey, computes(0))
	def(xcrypto, "ed25519.GenerateKey nacl/box.GenerateKey nacl/sign.GenerateKey", generates(result(1), 0))

	const nacl = xcrypto + "nacl/"
	def(nacl, "box.Seal", appends(0), safe(1, 2, 3, 4))
	def(nacl, "box.SealAfterPrecomputation secretbox.Seal", appends(0), safe(1, 2, 3))
	def(nacl, "box.SealAnonymous", appends(0), safe(1, 2), draws(3))
	def(nacl, "box.Open", opens(0, 1, 2, 3, 4))
	def(nacl, "box.OpenAfterPrecomputation box.OpenAnonymous secretbox.Open", opens(0, 1, 2, 3))
	def(nacl, "sign.Sign", appends(0, 1), safe(2))
}

// Key files. An ssh.Signer never shows its key, so it is not itself a secret.
func init() {
	const ssh = xcrypto + "ssh."
	def(ssh, "NewSignerFromKey NewSignerFromSigner", signs(0))
	def(on(ssh+"Signer"), "PublicKey", safe(0))
	def(on(ssh+"Signer"), "Sign", safe(0, 1, 2))
	def(on(ssh+"AlgorithmSigner"), "SignWithAlgorithm", safe(0, 1, 2, 3))
	def(ssh, "NewServerConn", escapes(0, 1), later, field(1, "PasswordCallback", hook(2)),
		field(1, "PublicKeyCallback", hook(2)), field(1, "KeyboardInteractiveCallback", hook(2)))
	def(ssh, "Marshal", computes(0), variesIfDeclared(0))
	def(ssh, "ParsePrivateKey", varies(0)) // these decode PEM through a table
	def(ssh, "ParsePrivateKeyWithPassphrase", varies(0), variesIfDeclared(1))
	def(ssh, "ParseRawPrivateKey ParseDSAPrivateKey", derivesKey(0), varies(0))
	def(ssh, "ParseRawPrivateKeyWithPassphrase", derivesKey(0, 1), varies(0), variesIfDeclared(1))
	def(ssh, "MarshalPrivateKey", derivesKey(0, 1), variesIfDeclared(0))
	def(ssh, "MarshalPrivateKeyWithPassphrase", derivesKey(0, 1), variesIfDeclared(0, 2))
	def(xcrypto, "pkcs12.Decode", derivesKey(0, 1), variesIfDeclared(0), varies(1))
}
