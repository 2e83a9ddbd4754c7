package rsa

import (
	"crypto"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
)

func restrictedKey(t testing.TB, r PSSRestriction) *PrivateKey {
	c := componentsOf(stdKey(t, 1024))
	c.PSS = &r
	return must(NewPrivateKey(c))
}

func TestRestrictedKeyDoesOnlyPSS(t *testing.T) {
	free, priv, m := testKey(t, 1024), restrictedKey(t, PSSRestriction{}), make([]byte, 32)
	pub, oaep := priv.PublicKey(), &OAEPOptions{Hash: crypto.SHA256}
	sig, ciphertext := must(free.Sign(nil, m, crypto.SHA256)), must(EncryptOAEPWithOptions(nil, free.PublicKey(), m, oaep))
	for i, err := range []error{
		errorOf(SignPKCS1v15(nil, priv, crypto.SHA256, m)),
		errorOf(priv.Sign(nil, m, crypto.Hash(0))),
		VerifyPKCS1v15(pub, crypto.SHA256, m, sig),
		errorOf(EncryptPKCS1v15(nil, pub, m)),
		errorOf(EncryptOAEP(sha256.New(), nil, pub, m, nil)),
		errorOf(EncryptOAEPWithOptions(nil, pub, m, oaep)),
		errorOf(DecryptOAEP(sha256.New(), nil, priv, ciphertext, nil)),
		errorOf(DecryptPKCS1v15(nil, priv, ciphertext)),
		DecryptPKCS1v15SessionKey(nil, priv, ciphertext, m),
		errorOf(priv.Decrypt(nil, ciphertext, oaep)),
		errorOf(priv.Decrypt(nil, ciphertext, &PKCS1v15DecryptOptions{SessionKeyLen: 16})),
	} {
		if err != errPSSOnly {
			t.Errorf("operation %d: got %v", i, err)
		}
	}
	wantResult(t, "PSS", VerifyPSS(free.PublicKey(), crypto.SHA256, m, must(SignPSS(nil, priv, crypto.SHA256, m, nil)), nil), nil)

	narrow := restrictedKey(t, PSSRestriction{Hash: crypto.SHA256, MGFHash: crypto.SHA256})
	narrow.PublicKey().PSSRestriction().Hash = crypto.SHA1 // a copy
	if priv.Equal(free) || priv.Equal(narrow) || narrow.PublicKey().PSSRestriction().Hash != crypto.SHA256 ||
		!narrow.Equal(must(NewPrivateKey(must(narrow.Components())))) {
		t.Error("Equal or Components loses the restriction")
	}
}

func TestRestrictionIsEnforced(t *testing.T) {
	free, m := testKey(t, 1024), make([]byte, 32)
	priv := restrictedKey(t, PSSRestriction{Hash: crypto.SHA256, MGFHash: crypto.SHA256, MinSaltLength: 24})
	pub := priv.PublicKey()
	salted := func(n int) *PSSOptions { return &PSSOptions{SaltLength: n} }
	wantError(t, errorOf(SignPSS(nil, priv, crypto.SHA3_256, m, nil)), "with SHA-256, not SHA3-256")
	wantError(t, VerifyPSS(pub, crypto.SHA3_256, m, must(SignPSS(nil, free, crypto.SHA3_256, m, nil)), nil), "with SHA-256")
	for _, short := range []int{23, PSSSaltLengthEmpty} {
		wantError(t, errorOf(SignPSS(nil, priv, crypto.SHA256, m, salted(short))), "at least 24")
		wantResult(t, "a short salt", VerifyPSS(pub, crypto.SHA256, m, must(SignPSS(nil, free, crypto.SHA256, m, salted(short))), nil), ErrVerification)
	}
	for asked, want := range map[int]int{PSSSaltLengthAuto: 24, 24: 24, PSSSaltLengthEqualsHash: 32} {
		sig := must(SignPSS(nil, priv, crypto.SHA256, m, salted(asked)))
		wantResult(t, "its own", VerifyPSS(pub, crypto.SHA256, m, sig, nil), nil)
		wantResult(t, "the salt's length", VerifyPSS(free.PublicKey(), crypto.SHA256, m, sig, salted(want)), nil)
	}
	for _, r := range []PSSRestriction{
		{MinSaltLength: 1}, {Hash: crypto.SHA256}, {crypto.MD5, crypto.SHA1, 0}, {crypto.SHA256, crypto.SHA1, -1}, {crypto.SHA256, crypto.SHA1, 95},
	} {
		wantError(t, errorOf(NewPSSPublicKey(pub.N(), pub.E(), &r)), "PSS restriction")
	}
}
