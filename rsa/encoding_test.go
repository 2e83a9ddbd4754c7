package rsa

import (
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"log/slog"
	"reflect"
	"strings"
	"testing"
)

func TestKeysHaveNoTextForm(t *testing.T) {
	priv := testKey(t, 1024)
	says := func(err error, function string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), function) {
			t.Errorf("got the error %v, want one that names %s", err, function)
		}
	}
	for function, values := range map[string][]any{
		"keys.MarshalPKCS8PrivateKeyPEM": {priv, *priv, must(priv.Components()), *must(priv.Components())},
		"keys.MarshalPKIXPublicKeyPEM":   {priv.PublicKey(), *priv.PublicKey()},
	} {
		for _, v := range values {
			says(errorOf(json.Marshal(v)), function)
			says(errorOf(xml.Marshal(v)), function)
		}
	}
	for function, key := range map[string]any{"keys.ParsePrivateKey": new(PrivateKey), "keys.ParsePublicKey": new(PublicKey)} {
		says(json.Unmarshal([]byte(`{}`), key), function)
		says(json.Unmarshal([]byte(`"key"`), key), function)
		says(xml.Unmarshal([]byte(`<key/>`), key), function)
		wantResult(t, "null", json.Unmarshal([]byte(`null`), key), nil)
	}
}

func TestNestedComponentsAreNotLogged(t *testing.T) {
	c := must(testKey(t, 1024).Components())
	var log strings.Builder
	for _, v := range []any{struct{ C Components }{*c}, struct{ *Components }{c}, []*Components{c}, map[string]Components{"": *c}} {
		slog.New(slog.NewJSONHandler(&log, nil)).Info("", "key", v)
	}
	for _, v := range privateValues(c) {
		if strings.Contains(log.String(), base64.StdEncoding.EncodeToString(*v)) {
			t.Fatalf("logged %s", &log)
		}
	}
}

func TestSavedComponentsLoad(t *testing.T) {
	var got Components
	wantResult(t, "a literal", json.Unmarshal([]byte(`{"N":"DKE=","E":17,"D":"AZ0=","P":"PQ==","Q":"NQ==","Dp":"NQ==","Dq":"MQ==","Qinv":"Jg=="}`), &got), nil)
	want := Components{N: []byte{12, 161}, E: 17, D: []byte{1, 157}, P: []byte{61}, Q: []byte{53}, Dp: []byte{53}, Dq: []byte{49}, Qinv: []byte{38}}
	if !reflect.DeepEqual(got, want) {
		t.Error("the literal loads as other numbers")
	}

	type saved Components
	priv := testKey(t, 1024)
	wantResult(t, "a key", json.Unmarshal(must(json.Marshal((*saved)(must(priv.Components())))), &got), nil)
	if !must(NewPrivateKey(&got)).Equal(priv) {
		t.Error("the JSON loads as another key")
	}
}
