import type { Setup } from './workspace';

export interface Example extends Pick<Setup, 'tools' | 'message' | 'handlers'> {
  label: string;
}

export const ORDER_STATUS: Example = {
  label: 'Order status: one tool',
  message: 'Where is my order A-17?',
  tools: `{
  name: "get_order_status",
  description: "Look up where one order is.",
  params: {
    order_id: {
      type: "string",
      description: "The order's id, like A-17",
    },
    include_items: {
      type: "boolean",
      description: "Whether to list what is in the order",
    },
  },
  required: ["order_id"],
}
`,
  handlers: `function get_order_status(args) {
  const order = {
    order_id: args.order_id,
    status: "shipped",
  };
  if (args.include_items) order.items = ["mug"];
  return order;
}
`,
};

export const CANCEL_ORDERS: Example = {
  label: 'List and cancel orders: two tools',
  message: 'I am user u-42. Cancel my pending orders.',
  tools: `[
  {
    name: "get_user_orders",
    description: "List a user's latest orders.",
    params: {
      userId: {
        type: "string",
        description: "The user's id, like u-42",
      },
      limit: {
        type: "integer",
        description: "How many to list; 5 if left out",
      },
    },
    required: ["userId"],
  },
  {
    name: "cancel_order",
    description: "Cancel an order that has not shipped.",
    params: {
      orderId: {
        type: "string",
        description: "The order's id, like A-17",
      },
      reason: {
        type: "string",
        description: "Why the user is cancelling",
      },
    },
    required: ["orderId"],
  },
]
`,
  handlers: `// Each lane has its own copy of this table.
const orders = [
  { orderId: "A-17", userId: "u-42", status: "shipped" },
  { orderId: "B-02", userId: "u-42", status: "pending" },
  { orderId: "C-31", userId: "u-42", status: "pending" },
  { orderId: "D-08", userId: "u-7", status: "pending" },
];

function get_user_orders({ userId, limit = 5 }) {
  console.log("limit is", limit);
  return orders
    .filter((order) => order.userId === userId)
    .slice(0, limit);
}

async function cancel_order({ orderId, reason }) {
  const order = orders.find((o) => o.orderId === orderId);
  if (order?.status !== "pending") {
    throw new Error(orderId + " cannot be cancelled");
  }
  order.status = "cancelled";
  return { orderId, status: order.status, reason };
}
`,
};

export const EXAMPLES = [ORDER_STATUS, CANCEL_ORDERS];
