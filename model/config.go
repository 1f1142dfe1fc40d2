package model

import (
	"encoding/json"
	"errors"
	"fmt"
)

// config is the part of a Hugging Face config.json that fixes a T5's shape.
type config struct {
	ModelType     string  `json:"model_type"`
	Vocabulary    int     `json:"vocab_size"`
	Width         int     `json:"d_model"`
	HeadWidth     int     `json:"d_kv"`
	Heads         int     `json:"num_heads"`
	Hidden        int     `json:"d_ff"`
	EncoderLayers int     `json:"num_layers"`
	DecoderLayers int     `json:"num_decoder_layers"`
	Buckets       int     `json:"relative_attention_num_buckets"`
	MaxDistance   int     `json:"relative_attention_max_distance"`
	Epsilon       float32 `json:"layer_norm_epsilon"`
	Activation    string  `json:"feed_forward_proj"`
	Tied          bool    `json:"tie_word_embeddings"`
}

func parseConfig(data []byte) (config, error) {
	c := config{Buckets: 32, MaxDistance: 128, Epsilon: 1e-6, Activation: "relu", Tied: true}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	if c.DecoderLayers == 0 {
		c.DecoderLayers = c.EncoderLayers
	}
	switch {
	case c.ModelType != "t5":
		return c, fmt.Errorf("model_type is %q, and Reword runs only t5", c.ModelType)
	case c.Activation != "relu" && !c.gated():
		return c, fmt.Errorf("feed_forward_proj is %q, and Reword runs only relu and gated-gelu", c.Activation)
	case min(c.Vocabulary, c.Width, c.HeadWidth, c.Heads, c.Hidden, c.EncoderLayers, c.DecoderLayers) < 1,
		max(c.Vocabulary, c.Width, c.HeadWidth, c.Heads, c.Hidden) > 1<<20, max(c.EncoderLayers, c.DecoderLayers) > 256,
		c.Buckets < 4 || c.Buckets > 254 || c.MaxDistance < c.Buckets:
		return c, errors.New("a size is missing or out of range")
	}
	return c, nil
}

func (c config) gated() bool { return c.Activation == "gated-gelu" }

// Names of tensors and layers are those of Hugging Face, less the final ".weight".
const (
	encoder, decoder = "encoder", "decoder"
	embeddingName    = "shared"
	headName         = "lm_head"
)

func sublayerName(stack string, block, sublayer int) string {
	return fmt.Sprintf("%s.block.%d.layer.%d", stack, block, sublayer)
}

func positionBiasName(stack string) string {
	return sublayerName(stack, 0, 0) + ".SelfAttention.relative_attention_bias"
}

type tensorRole int

const (
	linearRole tensorRole = iota // int8, and adapters may correct it
	tableRole                    // int8, with a row for each token
	smallRole                    // float32
)

type tensorSpec struct {
	name       string
	rows, cols int
	role       tensorRole
}

// tensors lists every tensor that the model needs.
func (c config) tensors() []tensorSpec {
	specs := []tensorSpec{{embeddingName, c.Vocabulary, c.Width, tableRole}}
	if !c.Tied {
		specs = append(specs, tensorSpec{headName, c.Vocabulary, c.Width, tableRole})
	}
	sublayer := func(name, kind string, inner int, inputs []string, output string) {
		specs = append(specs, tensorSpec{name + ".layer_norm", 1, c.Width, smallRole})
		for _, input := range inputs {
			specs = append(specs, tensorSpec{name + kind + input, inner, c.Width, linearRole})
		}
		specs = append(specs, tensorSpec{name + kind + output, c.Width, inner, linearRole})
	}
	feedForwardInputs := []string{"wi"}
	if c.gated() {
		feedForwardInputs = []string{"wi_0", "wi_1"}
	}
	stack := func(name string, blocks int, attentions ...string) {
		specs = append(specs,
			tensorSpec{positionBiasName(name), c.Buckets, c.Heads, smallRole},
			tensorSpec{name + ".final_layer_norm", 1, c.Width, smallRole})
		for block := range blocks {
			for i, kind := range attentions {
				sublayer(sublayerName(name, block, i), kind, c.Heads*c.HeadWidth, []string{"q", "k", "v"}, "o")
			}
			sublayer(sublayerName(name, block, len(attentions)), ".DenseReluDense.", c.Hidden, feedForwardInputs, "wo")
		}
	}
	stack(encoder, c.EncoderLayers, ".SelfAttention.")
	stack(decoder, c.DecoderLayers, ".SelfAttention.", ".EncDecAttention.")
	return specs
}
