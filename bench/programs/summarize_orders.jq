# Generates orders, groups and edits them, and converts them to text and back.
def generate_order:
  {
    id: .,
    customer: (["Ada", "Björn", "Chloé", "Dmitri"][. * 7 % 4]),
    is_paid: (. % 3 != 0),
    items: [range(. % 4 + 1) as $index
            | {code: "P-\((. + $index * 5) % 9)", count: ($index + 1), price: (. * 0.25 + 1.5)}]
  };

def compute_total: reduce .items[] as {$count, $price} (0; . + $count * $price);

def summarize_customers:
  group_by(.customer)
  | map({key: (.[0].customer | ascii_downcase),
         value: {totals: (map(compute_total) | sort), codes: ([.[].items[].code] | unique | join(";"))}})
  | from_entries;

def edit_orders:
  del(.[] | select(.is_paid | not))
  | .[].items[0].price |= (sqrt * 100 | floor / 100)
  | .[1:3] = [{id: -1, items: []} * {note: "merged\ttwice"}];

range($ARGS.positional[0] | tonumber)
| [range(12) | generate_order]
| summarize_customers,
  (edit_orders | tojson | fromjson | [paths(type == "number")] | length),
  [limit(4; foreach .[] as $order (0; . + ($order | compute_total)))],
  (.[:3][] | [.id, .customer, .is_paid] | @csv, (tostring | @base64)),
  (max_by(compute_total) | .customer | explode | reverse | implode),
  (.[0] | fromstream(tostream) | contains({items: [{count: 1}]})),
  ("[1, {", "1e3", "\"\\u00e9\"" | try (fromjson + 1) catch split(" ")[0])
