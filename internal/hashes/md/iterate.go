package md

// Iterate is the loop of PBKDF2 (RFC 8018, section 5.2). Given U(0) in sum, it
// adds U(1) to U(n) by exclusive or, where U(i) is the HMAC of U(i-1). inner and
// outer are the states after HMAC's padded keys.
func (k Kind) Iterate(sum []byte, inner, outer *State, n int) {
	// Both hashes take a digest after a block of key, so the padding stays.
	var buf [MaxBlockSize]byte
	size := copy(buf[:k.Size()], sum)
	block := k.Pad(buf[:], size, uint64(k.BlockSize()+size))

	var total, s State
	if c := k.Select(); k != SHA256 || !iterate256(c.on.sha256, &total.h32, block, &inner.h32, &outer.h32, n) {
		for range n {
			s = *inner
			c.Blocks(&s, block)
			k.Put(block, &s)
			s = *outer
			c.Blocks(&s, block)
			k.Put(block, &s)
			k.xor(&total, &s)
		}
	}
	k.Put(block, &total)
	for i := range sum {
		sum[i] ^= block[i]
	}
	buf, total, s = [MaxBlockSize]byte{}, State{}, State{}
}

// xor adds s to total by exclusive or.
func (k Kind) xor(total, s *State) {
	if k.wide() {
		for i := range total.h64 {
			total.h64[i] ^= s.h64[i]
		}
	} else {
		for i := range total.h32 {
			total.h32[i] ^= s.h32[i]
		}
	}
}
