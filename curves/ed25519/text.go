package ed25519

import "github.com/ctcrypto/ctcrypto/internal/secret"

// MarshalText returns an error, so that no encoder saves an empty key in silence.
func (PrivateKey) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm("ed25519.PrivateKey", "Seed or keys.MarshalPKCS8PrivateKeyPEM")
}

// UnmarshalText returns an error that names the functions to use.
func (*PrivateKey) UnmarshalText([]byte) error {
	return secret.NoTextForm("ed25519.PrivateKey", "NewPrivateKey or keys.ParsePrivateKey")
}

// UnmarshalJSON returns the error of UnmarshalText, for anything but null.
func (k *PrivateKey) UnmarshalJSON(data []byte) error {
	return secret.RefuseJSON(data, k.UnmarshalText)
}

// MarshalText returns an error, so that no encoder saves an empty key in silence.
func (PublicKey) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm("ed25519.PublicKey", "Bytes or keys.MarshalPKIXPublicKeyPEM")
}

// UnmarshalText returns an error that names the functions to use.
func (*PublicKey) UnmarshalText([]byte) error {
	return secret.NoTextForm("ed25519.PublicKey", "NewPublicKey or keys.ParsePublicKey")
}

// UnmarshalJSON returns the error of UnmarshalText, for anything but null.
func (k *PublicKey) UnmarshalJSON(data []byte) error { return secret.RefuseJSON(data, k.UnmarshalText) }
