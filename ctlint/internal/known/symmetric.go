package known

import "github.com/ctcrypto/ctcrypto/ctlint/internal/model"

const (
	cipher = "crypto/cipher."
	digest = "hash.Hash"
)

// Constant-time helpers.
func init() {
	const subtle = "crypto/subtle."
	def(subtle, "ConstantTimeCompare", verdict(0, 1))
	def("crypto/hmac.", "Equal", verdict(0, 1))
	def(subtle, "ConstantTimeByteEq ConstantTimeEq ConstantTimeLessOrEq", computes(0, 1))
	def(subtle, "ConstantTimeSelect", computes(0, 1, 2))
	def(subtle, "ConstantTimeCopy", gets(pointee(1), 0, 2))
	def(subtle, "XORBytes", gets(pointee(0), 1, 2))
	def(subtle, "WithDataIndependentTiming", calls(0, ""))
}

// What the methods of a hash do.
var (
	absorbs  = gets(state(0), 1)
	sums     = appends(1, 0)
	squeezes = gets(pointee(1), 0)
)

// defSavedState describes the methods that a hash has beyond its interface. The
// last two are there because package io asks every writer for them.
func defSavedState(dynamic string) {
	defHidden(dynamic, "(encoding.BinaryMarshaler).MarshalBinary", computes(0))
	defHidden(dynamic, "(encoding.BinaryAppender).AppendBinary", sums)
	defHidden(dynamic, "(encoding.BinaryUnmarshaler).UnmarshalBinary", absorbs)
	defHidden(dynamic, "(io.StringWriter).WriteString", absorbs)
	defHidden(dynamic, "(io.ReaderFrom).ReadFrom", reads(1), gets(state(0), buffer))
}

// Hashes.
func init() {
	const sha3, shake = "*crypto/sha3.SHA3", "*crypto/sha3.SHAKE"
	for _, t := range []string{digest, "hash.Cloner", sha3} {
		def(on(t), "Write", absorbs)
		def(on(t), "Sum", sums)
		def(on(t), "Reset Size BlockSize", safe(0))
	}
	for _, t := range []string{"hash.XOF", shake} {
		def(on(t), "Write", absorbs)
		def(on(t), "Read", squeezes)
		def(on(t), "Reset BlockSize", safe(0))
	}
	for _, t := range []string{digest, sha3, shake} {
		defSavedState(t)
	}
	clones := all(computes(0), returns(digest))
	def(on("hash.Cloner"), "Clone", clones)
	def(on(sha3), "Clone", clones)
	defHidden(digest, "(hash.Cloner).Clone", clones)

	def("crypto/", `md5.New sha1.New sha256.New sha256.New224
		sha512.New sha512.New384 sha512.New512_224 sha512.New512_256`, returns(digest))
	def("crypto/", `md5.Sum sha1.Sum sha256.Sum224 sha256.Sum256
		sha512.Sum384 sha512.Sum512 sha512.Sum512_224 sha512.Sum512_256
		sha3.Sum224 sha3.Sum256 sha3.Sum384 sha3.Sum512`, computes(0))
	def("crypto/sha3.", "New224 New256 New384 New512 NewSHAKE128 NewSHAKE256")
	def("crypto/sha3.", "NewCSHAKE128 NewCSHAKE256", computes(0, 1))
	def("crypto/sha3.", "SumSHAKE128 SumSHAKE256", computes(0), sized(1))
	def(on("crypto.Hash"), "New", varies(0), returns(digest))
}

// MACs, key derivation and randomness.
func init() {
	const hmac = "crypto/hmac.hmac"
	def("crypto/hmac.", "New", hashesWith(0, 1), wraps(answer), authenticates(result(0), 1), returns(hmac))
	defHidden(hmac, on(digest)+"Write", absorbs, hashes(wrapped, 1))
	defHidden(hmac, on(digest)+"Sum", sums)
	for _, method := range []string{"Reset", "Size", "BlockSize"} {
		defHidden(hmac, on(digest)+method, safe(0))
	}
	defHidden(hmac, "(hash.Cloner).Clone", computes(0), wraps(wrapped), returns(hmac))
	defSavedState(hmac)

	def("crypto/hkdf.", "Extract", yieldsKey, hashesWith(0, 1, 2), computes(1, 2))
	def("crypto/hkdf.", "Expand", yieldsKey, hashesWith(0, 1, 2), computes(1, 2), sized(3))
	def("crypto/hkdf.", "Key", yieldsKey, hashesWith(0, 1, 2, 3), computes(1, 2, 3), sized(4))
	def("crypto/pbkdf2.", "Key", hashesWith(0, 1, 2), authenticates(result(0), 1, 2), sized(3, 4)) // a password hash

	def("crypto/rand.", "Read", creates(pointee(0), model.Entropy))
	def("crypto/rand.", "Int Prime", creates(result(0), model.Entropy), reads(0), computes(buffer), varies(1))
}

// Ciphers. What a block or stream cipher writes may be plaintext or key stream,
// so under a marked key it stays secret. What an AEAD seals is public, and so is
// the output of a mode that can only encrypt.
func init() {
	const block, mode, stream, aead = cipher + "Block", cipher + "BlockMode", cipher + "Stream", cipher + "AEAD"
	const encrypter, decrypter = cipher + "encrypter", cipher + "decrypter"
	// runs has a block cipher work on operands, and on its own output.
	runs := func(b int, method string, from ...int) effect {
		return all(gets(pointee(buffer), from...), calls(b, method, buffer, buffer))
	}
	def("crypto/aes.", "NewCipher", computes(0), returns(block))
	def(cipher, "NewGCM NewGCMWithRandomNonce", runs(0, "Encrypt"), computes(0, buffer), returns(aead))
	def(cipher, "NewGCMWithNonceSize NewGCMWithTagSize", runs(0, "Encrypt"), computes(0, buffer), sized(1), returns(aead))
	def(cipher, "NewCTR NewOFB NewCFBDecrypter", runs(0, "Encrypt", 1), computes(0, buffer), returns(stream))
	def(cipher, "NewCBCDecrypter", runs(0, "Decrypt"), wraps(0), computes(1, buffer), returns(decrypter))
	def(cipher, "NewCBCEncrypter NewCFBEncrypter", runs(0, "Encrypt", 1), wraps(0), returns(encrypter))

	crypts := getsDeclared(pointee(1), 0, 2)
	def(on(block), "Encrypt Decrypt", crypts)
	def(on(block), "BlockSize", safe(0))
	def(on(mode), "CryptBlocks", crypts, getsDeclared(state(0), 2))
	def(on(mode), "BlockSize", safe(0))
	def(on(stream), "XORKeyStream", crypts)
	def(on(aead), "Seal", appends(1), safe(0, 2, 3, 4))
	def(on(aead), "Open", opens(1, 0, 2, 3), safe(4))
	def(on(aead), "NonceSize Overhead", safe(0))
	defHidden(encrypter, on(mode)+"CryptBlocks", runs(wrapped, "Encrypt", 2), safe(1))
	defHidden(encrypter, on(mode)+"BlockSize", safe(0))
	defHidden(encrypter, on(stream)+"XORKeyStream", safe(0, 1, 2))
	defHidden(decrypter, on(mode)+"CryptBlocks", runs(wrapped, "Decrypt", 2), crypts, getsDeclared(state(0), 2))
	defHidden(decrypter, on(mode)+"BlockSize", safe(0))

	xors := field(0, "S", func(s int) effect { return calls(s, "XORKeyStream", scratch, buffer) })
	def(on(cipher+"StreamReader"), "Read", field(0, "R", reads), xors, getsDeclared(pointee(1), 0, scratch))
	def(on(cipher+"StreamWriter"), "Write", gets(pointee(buffer), 1), xors, field(0, "S", func(s int) effect {
		return getsDeclared(pointee(scratch), s)
	}), field(0, "W", func(w int) effect { return hands(w, "Write", scratch) }))

	// These index tables by the key on every target.
	def("crypto/des.", "NewCipher NewTripleDESCipher", varies(0), computes(0), returns(block))
	def("crypto/rc4.", "NewCipher", varies(0), computes(0))
	def(on("*crypto/rc4.Cipher"), "XORKeyStream", crypts)
	def(on("*crypto/rc4.Cipher"), "Reset", safe(0))
}
