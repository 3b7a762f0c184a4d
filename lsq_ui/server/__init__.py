"""What runs beside Streamlit: routes, middleware, the warm-up and the workers."""
