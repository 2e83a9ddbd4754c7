package mldsa

import "github.com/ctcrypto/ctcrypto/internal/secret"

// MarshalText returns an error, so that no encoder saves an empty key in silence.
func (PrivateKey) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm("mldsa.PrivateKey", "Bytes or keys.MarshalPKCS8PrivateKeyPEM")
}

// UnmarshalText returns an error that names the functions to use.
func (*PrivateKey) UnmarshalText([]byte) error {
	return secret.NoTextForm("mldsa.PrivateKey", "NewPrivateKey or keys.ParsePrivateKey")
}

// UnmarshalJSON returns the error of UnmarshalText, for anything but null.
func (sk *PrivateKey) UnmarshalJSON(data []byte) error {
	return secret.RefuseJSON(data, sk.UnmarshalText)
}

// MarshalText returns an error, so that no encoder saves an empty key in silence.
func (PublicKey) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm("mldsa.PublicKey", "Bytes or keys.MarshalPKIXPublicKeyPEM")
}

// UnmarshalText returns an error that names the functions to use.
func (*PublicKey) UnmarshalText([]byte) error {
	return secret.NoTextForm("mldsa.PublicKey", "NewPublicKey or keys.ParsePublicKey")
}

// UnmarshalJSON returns the error of UnmarshalText, for anything but null.
func (pk *PublicKey) UnmarshalJSON(data []byte) error {
	return secret.RefuseJSON(data, pk.UnmarshalText)
}
