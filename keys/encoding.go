package keys

import "github.com/ctcrypto/ctcrypto/internal/secret"

// noTextForm makes JSON and the like refuse a signer or exchanger, which they
// would save as nothing.
type noTextForm struct{}

const adapterName = "a signer or exchanger of package keys"

func (noTextForm) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm(adapterName, "keys.MarshalPKCS8PrivateKeyPEM on its key")
}

func (*noTextForm) UnmarshalText([]byte) error {
	return secret.NoTextForm(adapterName, "keys.ParsePrivateKey")
}

func (n *noTextForm) UnmarshalJSON(data []byte) error {
	return secret.RefuseJSON(data, n.UnmarshalText)
}
