// Package refills puts secrets in buffers that were public.
package refills

import "crypto/cipher"

var table [256]byte

func xor(dst, pad []byte) {
	for i := range dst {
		dst[i] ^= pad[i]
	}
}

func encrypt(dst, pad []byte) []byte {
	xor(dst, pad)
	return dst //ct:declassify the ciphertext is sent
}

func first(b []byte) byte { return b[0] }

//ct:secret key
func byFirstName(key, buf []byte, again bool) {
	xor(buf, key)
	sent := buf //ct:declassify the ciphertext is sent
	_ = table[sent[0]]
	_ = table[buf[0]] // want `\[index\]`
	if again {
		copy(buf, key)
		_ = table[first(sent)] // want `\[index\]`
	} else {
		_ = table[sent[0]]
	}
	_ = table[sent[0]] // want `\[index\]`
}

//ct:secret key
func otherPart(key []byte) {
	buf := make([]byte, 8)
	xor(buf, key)
	head := buf[:4] //ct:declassify the ciphertext is sent
	copy(buf, key)
	tail := buf[4:] //ct:declassify the key's identifier
	_ = table[tail[0]]
	_ = table[head[0]] // want `\[index\]`
}

//ct:secret key
func afterCallee(key []byte) {
	buf := make([]byte, len(key))
	sent := encrypt(buf, key)
	_ = table[sent[0]]
	copy(buf, key)
	_ = table[sent[0]] // want `\[index\]`
	clear(buf)
	_ = table[sent[0]]
	sent = encrypt(buf, key)
	_ = table[sent[0]]
}

//ct:secret key
func inLoop(key, buf []byte, a cipher.AEAD) {
	var previous []byte
	for range 3 {
		copy(buf, key)
		_ = table[previous[0]] // want `\[index\]`
		previous = encrypt(buf, key)
		_ = table[previous[0]]
	}
	for range 3 {
		copy(buf, key)
		_ = table[a.Seal(buf[:0], nil, buf, nil)[0]]
	}
}

//ct:secret key
func newEachTime(key []byte) {
	var previous []byte
	for range 3 {
		buf := make([]byte, len(key))
		copy(buf, key)
		_ = table[previous[0]]
		previous = encrypt(buf, key)
	}
}

func spoil(key, buf []byte) []byte {
	sent := encrypt(buf, key)
	copy(buf, key)
	return sent
}

//ct:secret key
func inCallee(key, buf []byte) { _ = table[spoil(key, buf)[0]] } // want `\[index\]`

//ct:secret key
func pastItsLength(key []byte) {
	head := key[:4] //ct:declassify the key's identifier
	_ = table[head[:2][0]]
	_ = table[head[:8][7]]         // want `\[index\]`
	_ = table[head[:cap(head)][7]] // want `\[index\]`
}

type header struct {
	nonce []byte //ct:public
}

//ct:secret key
func localField(key []byte) {
	buf := make([]byte, 12)
	h := header{buf}
	_ = table[h.nonce[0]]
	copy(buf, key)
	_ = table[h.nonce[0]] // want `\[index\]`
}

//ct:secret key
func (h *header) callersField(key []byte) {
	buf := make([]byte, 12)
	h.nonce = buf
	copy(buf, key) // want `\[public\]`
}

//ct:secret a, b
func oneStatement(a, b byte) {
	x := a //ct:declassify it is sent
	y := b
	_ = table[x]
	_ = table[y] // want `\[index\]`
	if a == 0 {  //ct:declassify the verdict
		_ = table[a] // want `\[index\]`
	}
	for range 2 { //ct:declassify this is not for the next line // want `belongs on`
		z := b
		_ = table[z] // want `\[index\]`
	}
}
