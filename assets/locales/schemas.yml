schemas.not_a_schema: { en: "a schema is an object, as in {\"type\": \"object\", \"required\": [\"title\"]}", zh: "Schema 应是一个对象，例如 {\"type\": \"object\", \"required\": [\"title\"]}" }
schemas.too_large: { en: "a schema may be at most %{most} KB. Leave out its descriptions and examples", zh: "Schema 最大 %{most} KB。请去掉其中的说明和示例" }
schemas.too_many_references: { en: "the schema's references multiply too far to be checked quickly. Use fewer levels of $ref", zh: "Schema 里的引用层层叠加，无法快速校验。请减少 $ref 的层数" }
schemas.outside_reference: { en: "the schema refers to %{address}, and no file or address is ever loaded. Copy what it needs under $defs", zh: "Schema 引用了 %{address}，但不会加载任何文件或网址。请把需要的内容复制到 $defs 下" }
schemas.invalid: { en: "this is not a valid JSON Schema: %{cause}", zh: "这不是有效的 JSON Schema：%{cause}" }
schemas.own_type: { en: "%{name} is one of Ocean Chat's own events, whose payloads are fixed. Choose a type that you publish", zh: "%{name} 是 Ocean Chat 自己的事件，内容是固定的。请选择由你发布的类型" }
schemas.too_many: { en: "at most %{most} event types may have a schema. Remove one with: ocean-chat events schema remove TYPE", zh: "最多 %{most} 种事件可以有 Schema。删除一个：ocean-chat events schema remove TYPE" }
schemas.none_for: { en: "%{name} has no schema. See those that do with: ocean-chat events schema list", zh: "%{name} 没有 Schema。查看已有的：ocean-chat events schema list" }
schemas.none: { en: "No event type has a schema. Give one with: ocean-chat events schema set TYPE FILE", zh: "还没有哪种事件有 Schema。设置：ocean-chat events schema set TYPE FILE" }
schemas.was_set: { en: "From now on, the payload of %{name} must fit this schema.", zh: "从现在起，%{name} 的内容必须符合这个 Schema。" }
schemas.was_removed: { en: "%{name} takes any payload again.", zh: "%{name} 的内容不再受限制。" }
schemas.misfit: { en: "the event does not fit the schema of %{name}: %{faults}. See it with: ocean-chat events schema show %{name}", zh: "事件不符合 %{name} 的 Schema：%{faults}。查看：ocean-chat events schema show %{name}" }
schemas.required: { en: "lacks %{keys}", zh: "缺少 %{keys}" }
schemas.unknown_keys: { en: "may not have %{keys}", zh: "不应有 %{keys}" }
schemas.wrong_type: { en: "must be %{want}, not %{got}", zh: "应是 %{want}，而不是 %{got}" }
schemas.not_one_of: { en: "must be one of %{want}", zh: "应是 %{want} 之一" }
schemas.must_be: { en: "must be %{want}", zh: "应是 %{want}" }
schemas.out_of_range: { en: "must be %{want}, not %{got}", zh: "应 %{want}，实际是 %{got}" }
schemas.wrong_length: { en: "must have a length %{want}, not %{got}", zh: "长度应 %{want}，实际是 %{got}" }
schemas.wrong_pattern: { en: "must match %{want}", zh: "应匹配 %{want}" }
schemas.wrong_format: { en: "must have the format %{want}", zh: "应是 %{want} 格式" }
schemas.no_alternative: { en: "fits none of its alternatives (the first: %{first})", zh: "不符合任何一种可选形式（第一种：%{first}）" }
schemas.circle: { en: "a $ref leads back to itself without going into the payload. Remove it, or move it under properties or items", zh: "有一个 $ref 没有深入数据就绕回了自己。请删掉它，或移到 properties 或 items 下面" }
