"""What runs beside Streamlit: routes for the browser modules, and the bridge that answers them."""
