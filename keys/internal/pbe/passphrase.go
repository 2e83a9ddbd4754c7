package pbe

import "github.com/ctcrypto/ctcrypto/internal/ct"

// PKCS #12 hashes a passphrase as big-endian UTF-16 and a final zero (RFC 7292,
// appendix B.1). That is form 0. Two kinds of passphrase have a form 1 as well:
// some programs give an empty one no final zero, and OpenSSL before 1.1 took each
// byte of UTF-8 for a character.

// forms returns how many forms of the passphrase are to be tried.
func (d *derivation) forms(passphrase []byte) int {
	if d.method == byPKCS12 && (len(passphrase) == 0 || isWideUTF8(passphrase)) {
		return 2
	}
	return 1
}

// leadingOnes counts up to five: 0 for ASCII, 1 inside a character of UTF-8, and
// otherwise the length of the character that starts at text.
func leadingOnes(text []byte) int {
	b := uint64(text[0])
	count := ct.Less(0x7f, b) + ct.Less(0xbf, b) + ct.Less(0xdf, b) + ct.Less(0xef, b) + ct.Less(0xf7, b)
	return int(count) //ct:declassify a character's class
}

// isWideUTF8 reports whether text is laid out as UTF-8, and is not all ASCII.
func isWideUTF8(text []byte) bool {
	wide, owed := false, 0
	for i := range text {
		switch ones := leadingOnes(text[i:]); {
		case ones == 5 || (ones == 1) != (owed > 0):
			return false
		case ones == 1:
			owed--
		case ones > 1:
			wide, owed = true, ones-1
		}
	}
	return wide && owed == 0
}

// bmpString returns a form of the passphrase, for the caller to clear. Bytes that
// are not UTF-8 are taken for Latin-1.
func bmpString(passphrase []byte, form int) []byte {
	if form == 1 && len(passphrase) == 0 {
		return nil
	}
	decode := form == 0 && isWideUTF8(passphrase)
	out := make([]byte, 0, 2*len(passphrase)+2)
	for rest := passphrase; len(rest) > 0; {
		c, size := uint32(rest[0]), 1
		if decode && leadingOnes(rest) > 0 {
			size = leadingOnes(rest)
			c &= 0x7f >> size
		}
		for _, b := range rest[1:size] {
			c = c<<6 | uint32(b&0x3f)
		}
		if size == 4 { // a surrogate pair
			c -= 0x10000
			out = append(out, 0xd8|byte(c>>18&3), byte(c>>10))
			c = 0xdc00 | c&0x3ff
		}
		out, rest = append(out, byte(c>>8), byte(c)), rest[size:]
	}
	return append(out, 0, 0)
}
