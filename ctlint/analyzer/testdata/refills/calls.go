package refills

import "crypto/cipher"

//ct:secret text, pad
func inPlace(text, pad []byte, s cipher.Stream) {
	_ = table[text[0]] // want `\[index\]`
	xor(text, pad)     //ct:declassify the ciphertext is sent
	_ = table[text[0]]
	_ = table[pad[0]] // want `\[index\]`
	copy(text, pad)
	_ = table[text[0]] // want `\[index\]`
	//ct:declassify the ciphertext is sent
	s.XORKeyStream(text, text)
	_ = table[text[0]]
}

type sponge struct{ state byte }

func (s *sponge) squeeze(out []byte, key byte) (int, error) {
	s.state ^= key
	out[0] = s.state
	return 1, nil
}

//ct:secret key
func receiver(key byte) {
	var s sponge
	var out struct{ hash, other [4]byte }
	for range 3 {
		_, _ = s.squeeze(out.hash[:], key) //ct:declassify the challenge is published
		_ = table[out.hash[0]]
		_ = table[s.state] // want `\[index\]`
	}
}

//ct:secret key
func parts(key []byte) {
	head, tail := key[:4], key[4:]
	xor(head, tail)    //ct:declassify the ciphertext is sent
	_ = table[tail[0]] // want `\[index\]`
	_ = table[key[7]]  // want `\[index\]`
}

//ct:secret key
func onlyWrites(key, buf []byte) {
	first(key)             //ct:declassify it writes nothing // want `covers no secret`
	xor(buf[key[0]:], key) //ct:declassify the ciphertext is sent // want `\[index\]`
}
