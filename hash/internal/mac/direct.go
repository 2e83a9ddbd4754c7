package mac

import (
	"hash"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

// A Direct is HKDF (RFC 5869) over this module's SHA-1 or SHA-2, with no call
// through an interface, and so no allocation. Package hkdf has the general form,
// which spends more time on allocating than on hashing. The methods set DIT, and
// erase their secrets from the hash and the stack.
type Direct struct{ text *md.Digest }

// DirectOver returns the Direct that works in h, if h is ours and empty.
func DirectOver(h hash.Hash) (_ Direct, ok bool) {
	text := md.DigestOf(h)
	return Direct{text}, text != nil && text.Empty()
}

// Extract fills prk, which has the digest's size.
func (d Direct) Extract(prk, secret, salt []byte) {
	d.run(func() { d.extract(ct.NoDump{}, prk, secret, salt) })
}

// Expand fills key, which has at most 255 digests.
func (d Direct) Expand(key, prk []byte, info string) {
	d.run(func() { d.expand(ct.NoDump{}, key, prk, info) })
}

// Key is Extract and then Expand.
func (d Direct) Key(key, secret, salt []byte, info string) {
	d.run(func() {
		var room [md.MaxSize]byte
		prk := room[:d.text.Size()]
		d.extract(ct.NoDump{}, prk, secret, salt)
		d.expand(ct.NoDump{}, key, prk, info)
	})
}

func (d Direct) run(f func()) {
	ct.Do[ct.Small](f)
	d.text.Reset()
}

func (d Direct) extract(_ ct.NoDump, prk, secret, salt []byte) {
	prf := overMD{text: d.text}
	prf.setKey(salt)
	d.text.Add(secret)
	prf.Sum(prk[:0])
}

func (d Direct) expand(_ ct.NoDump, key, prk []byte, info string) {
	prf := overMD{text: d.text}
	prf.setKey(prk)

	// The message of T(i) is T(i-1) | info | i, where T(0) is empty.
	var room [md.MaxSize + md.MaxBlockSize]byte // enough for the labels of TLS 1.3
	size := d.text.Size()
	message := append(append(room[:size], info...), 0)
	for i, start := 1, size; len(key) > 0; i, start = i+1, 0 {
		message[len(message)-1] = byte(i)
		d.text.Add(message[start:])
		key = key[copy(key, prf.Sum(message[:0])):]
		prf.Reset()
	}
	clear(message[:size]) // a long info takes it to the heap
}
